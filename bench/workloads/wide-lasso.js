import { largeRows } from '../large-study.js';

export default (folder) =>
  largeRows(
    folder,
    { people: 1000, features: 200_000, form: 'images' },
    { l1: [{ peerName: 'scikit-learn liblinear', inner: 1 }] },
  );
