import { netRows } from '../large-net.js';

export default (folder) =>
  netRows(
    folder,
    { people: 1000, features: 200_000, form: 'images' },
    { numbers: { peerName: 'scikit-learn lars_path', inner: 1, stride: 1 } },
  );
