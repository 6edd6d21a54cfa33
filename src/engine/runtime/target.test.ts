import { expect, test } from 'vitest';
import { load } from '../load.ts';
import { scratchCache } from '../testing/scratch-cache.ts';
import { plainTask } from '../testing/task.ts';
import { fastestDevice, targetOn } from './target.ts';

const right = Float32Array.of(1, -20, 3);
const trialsOf =
  (gpus) =>
  async ({ device, precision }) => {
    if (device === 'cpu') return { values: right, milliseconds: precision === 'int8' ? 10 : 30 };
    if (!gpus[device]) throw new Error('out of memory');
    return gpus[device];
  };

test.each([
  ['cuda', 'auto', { cuda: { values: right, milliseconds: 2 }, webgpu: { values: right, milliseconds: 5 } }],
  [
    'webgpu',
    'auto',
    {
      cuda: { values: Float32Array.of(1, NaN, 3), milliseconds: 2 },
      webgpu: { values: right, milliseconds: 5 },
    },
  ],
  ['cpu', 'auto', { webgpu: { values: right, milliseconds: 20 } }],
  ['webgpu', 'fp32', { webgpu: { values: right, milliseconds: 20 } }],
])(
  'auto takes %s as the fastest device that agrees, at the precision %s',
  async (device, precision, gpus) => {
    expect(await fastestDevice(['webgpu', 'cuda'], targetOn('cpu', precision), trialsOf(gpus))).toBe(device);
  },
);

test('a device that is asked for by name and missing is refused before anything is downloaded', async () => {
  scratchCache();
  const device = process.platform === 'win32' ? 'coreml' : 'dml';
  await expect(load({ model: 'lab/absent', device }, plainTask())).rejects.toThrow(
    `The device ${device} is not available`,
  );
  await expect(load({ model: 'lab/absent', device, precision: 'int8' }, plainTask())).rejects.toThrow(
    'CPU only',
  );
});
