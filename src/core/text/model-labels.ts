export const modelStates = {
  shipped: 'Included',
  downloaded: 'Downloaded',
  partial: 'Partly downloaded',
  absent: 'Not downloaded',
  folder: 'Folder',
};

export const deviceStates = {
  ready: 'Available',
  slow: 'Much slower than the CPU, as a software adapter is',
  wrong: 'Gives wrong numbers',
  missing: 'Not available',
};

export function formatSize(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}
