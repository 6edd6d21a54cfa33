import { Refusal } from '../../core/refusal.ts';
import type { Device, ModelChoice, Precision } from '../protocol.ts';
import { agrees, deviceState, type Trial } from './device-check.ts';

export interface Target {
  device: Device;
  precision: Precision;
}

const remedies: Record<Device, string> = {
  cpu: '',
  webgpu: 'WebGPU needs a graphics driver with Vulkan, Direct3D 12 or Metal.',
  cuda: 'CUDA needs Linux, an NVIDIA GPU and the libraries that docs/models.md lists.',
  dml: 'DirectML needs Windows and a Direct3D 12 GPU.',
  coreml: 'Core ML needs macOS.',
};

export function targetOn(device: Device, precision: ModelChoice['precision'] = 'auto'): Target {
  if (device === 'cpu') return { device, precision: precision === 'auto' ? 'int8' : precision };
  if (precision !== 'int8') return { device, precision: 'fp32' };
  throw new Refusal(
    `int8 runs on the CPU only. With the device ${device}, choose the precision auto or fp32.`,
  );
}

export async function requireDevice(device: Device): Promise<void> {
  const state = await deviceState(device);
  if (state === 'missing') {
    throw new Refusal(
      `The device ${device} is not available here. ${remedies[device]} Choose auto or cpu instead.`,
    );
  }
  if (state === 'wrong') {
    throw new Refusal(
      `The device ${device} gives wrong numbers here. Update its driver, or choose auto or cpu.`,
    );
  }
}

/** The device that was asked for by name, once it has passed its check. */
export async function namedDevice({ device, precision }: ModelChoice): Promise<Device | undefined> {
  if (!device || device === 'auto') return undefined;
  await requireDevice(targetOn(device, precision).device);
  return device;
}

/** The fastest GPU that gives the CPU's numbers for a model and beats `cpu`, and otherwise the CPU. */
export async function fastestDevice(
  gpus: Device[],
  cpu: Target,
  tryOn: (target: Target) => Promise<Trial>,
): Promise<Device> {
  const exact = await tryOn({ device: 'cpu', precision: 'fp32' });
  let best = {
    device: cpu.device,
    milliseconds: (cpu.precision === 'fp32' ? exact : await tryOn(cpu)).milliseconds,
  };
  for (const device of gpus) {
    const trial = await tryOn(targetOn(device)).catch(() => undefined);
    if (trial && agrees(trial.values, exact.values) && trial.milliseconds < best.milliseconds) {
      best = { device, milliseconds: trial.milliseconds };
    }
  }
  return best.device;
}
