import { netRows } from '../large-net.js';

export default (folder) =>
  netRows(
    folder,
    { people: 1000, features: 200_000, form: 'images' },
    { classes: { peerName: 'scikit-learn liblinear', inner: 1, stride: 25 } },
  );
