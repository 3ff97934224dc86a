import { largeRows } from '../large-study.js';

export default (folder) =>
  largeRows(
    folder,
    { people: 1000, features: 200_000, form: 'images' },
    {
      l2: [
        { peerName: 'scikit-learn lbfgs', inner: 1 },
        { peerName: 'lbfgs on a factor of the Gram matrix', products: true },
      ],
      ols: [{ peerName: 'LinearRegression' }],
    },
  );
