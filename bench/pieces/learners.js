// Each is tuned on five folds over its whole grid, and fitted once more. `peers` names each peer's side and routine.
// Where no other program does the same, `baseline` lists the plain fits that it cannot do without.
const DENSE = ['small', 'large', 'wide', 'correlated'];
const BY_TENS = [0.001, 0.01, 0.1, 1, 10];
const WEAK = [1, 10, 100, 1000];

const classes = { outcome: 'binary', inputs: [...DENSE, 'rare'] };
const numbers = { outcome: 'continuous', inputs: DENSE };
const weak = { outcome: 'binary', inputs: ['separable'] };

const svm = { metric: 'auc', peers: { libsvm: 'python:svc' } };
const ridge = { label: 'L2', peers: { 'scikit-learn': 'python:logistic', glmnet: 'r:logistic' } };
const lasso = { label: 'L1', peers: { liblinear: 'python:liblinear', glmnet: 'r:logistic' } };
const net = { spec: { type: 'elastic-net', alpha: 0.5 }, peers: { 'cv.glmnet': 'r:net' } };
const interactions = { spec: { type: 'interaction-lasso', with: 'x0' } };
const forest = {
  spec: { type: 'random-forest', trees: 60, mtry: [4, 12], min_node: 5 },
  peers: { ranger: 'r:forest' },
};

const logistic = { type: 'logistic', C: BY_TENS };
const members = [logistic, { type: 'elastic-net', alpha: 0.5 }];
const ensemble = { outcome: 'binary', inputs: ['small', 'large'] };
const ofMembers = (type) => ({
  ...ensemble,
  spec: { type, of: ['0', '1'] },
  members,
  baseline: { name: 'its members', specs: members },
});
const repeated = (spec, times = 1) => ({
  ...ensemble,
  spec,
  baseline: { name: times > 1 ? `${times} × its base` : 'its base', specs: [spec.base], times },
});

export const LEARNERS = [
  { ...classes, ...svm, spec: { type: 'linear-svm', C: [0.0001, 0.001, 0.01, 0.1, 1] } },
  { ...weak, ...svm, spec: { type: 'linear-svm', C: WEAK } },
  { ...classes, ...svm, spec: { type: 'rbf-svm', C: [0.1, 1, 10, 100], gamma: [0.0005, 0.002] } },
  { ...classes, ...ridge, spec: { ...logistic, penalty: 'l2' } },
  { ...weak, ...ridge, spec: { type: 'logistic', C: WEAK, penalty: 'l2' } },
  { ...classes, ...lasso, spec: { ...logistic, penalty: 'l1' } },
  { ...weak, ...lasso, spec: { type: 'logistic', C: WEAK, penalty: 'l1' } },
  { ...classes, ...net, label: 'classes' },
  { ...numbers, ...net, label: 'numbers' },
  { ...classes, ...interactions, peers: { 'cv.glmnet on the same terms, ungrouped': 'r:interactions' } },
  { ...classes, ...interactions, peers: { 'gglasso on the same groups': 'r:groups' } },
  {
    ...numbers,
    spec: { type: 'linear-regression' },
    peers: { 'scikit-learn': 'python:least_squares' },
  },
  { ...numbers, spec: { type: 'risk-score' }, peers: { 'scikit-learn': 'python:risk_score' } },
  { ...classes, ...forest, label: 'classes' },
  { ...numbers, ...forest, label: 'numbers' },
  {
    ...classes,
    spec: {
      type: 'gradient-boosting',
      ...{ max_iter: [15, 30], learning_rate: 0.1, max_leaf_nodes: 15, min_samples_leaf: 20 },
      ...{ l2_regularization: 0, max_features: 1, max_bins: 63 },
    },
    peers: { LightGBM: 'python:boosting' },
  },
  { ...numbers, spec: { type: 'mlp', hidden: 12, epochs: 50 }, peers: { WEKA: 'java:mlp' } },
  { ...numbers, label: 'linear', spec: { type: 'svr', C: [0.01, 0.1, 1] }, peers: { libsvm: 'python:svr' } },
  {
    ...numbers,
    label: 'RBF',
    spec: { type: 'svr', kernel: 'rbf', gamma: 0.005, C: [0.1, 1, 10] },
    peers: { libsvm: 'python:svr' },
  },
  ofMembers('blend'),
  ofMembers('stack'),
  ofMembers('best-of'),
  repeated({ type: 'late-fusion', base: logistic }),
  repeated({ type: 'bagging', base: logistic, bags: 10 }, 10),
  // On fixed folds, all repeats would be one.
  {
    ...repeated({ type: 'model-average', base: logistic, repeats: 10 }, 10),
    inner: { type: 'k-fold', folds: 5, repeats: 1 },
  },
];
