import { largeRows } from '../large-study.js';

export default (folder) =>
  largeRows(
    folder,
    { people: 1000, features: 200_000, form: 'images' },
    {
      svm: [
        { peerName: 'LinearSVC, dual', inner: 1 },
        { peerName: 'SVC, precomputed kernel', products: true },
      ],
    },
  );
