import { netRows } from '../large-net.js';

export default (folder) =>
  netRows(
    folder,
    { people: 40_000, features: 1000, form: 'table' },
    {
      numbers: { peerName: 'scikit-learn lasso_path on Gram matrices', inner: 10, stride: 1 },
      classes: { peerName: 'scikit-learn liblinear', inner: 1, stride: 10 },
    },
  );
