import { largeRows } from '../large-study.js';

export default (folder) =>
  largeRows(
    folder,
    { people: 40_000, features: 1000, form: 'table' },
    {
      l2: [{ peerName: 'scikit-learn lbfgs' }],
      l1: [{ peerName: 'scikit-learn liblinear', inner: 1 }],
      svm: [{ peerName: 'LinearSVC, squared hinge', inner: 1 }],
      ols: [{ peerName: 'LinearRegression' }],
    },
  );
