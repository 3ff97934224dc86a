import { availableParallelism, totalmem } from 'node:os';
import { posix } from 'node:path';
import { systemFile } from './address-space.ts';

/** The least of what the processor affinity, a container's quota and a Slurm allocation allow. */
export function availableCores(): number {
  const { SLURM_CPUS_PER_TASK: eachTask, SLURM_CPUS_ON_NODE: onNode } = process.env;
  const allocated = Number(eachTask ?? onNode) || Number.POSITIVE_INFINITY;
  return Math.max(1, Math.floor(Math.min(availableParallelism(), cgroupLimits().cores, allocated)));
}

/** In bytes: the least of the machine's, a container's and a Slurm allocation's. */
export function memoryLimit(): number {
  const { SLURM_MEM_PER_NODE: onNode, SLURM_MEM_PER_CPU: eachCore, SLURM_CPUS_ON_NODE: cores } = process.env;
  const allocated = (Number(onNode) || Number(eachCore) * Number(cores)) * 2 ** 20 || Number.POSITIVE_INFINITY;
  return Math.min(totalmem(), cgroupLimits().bytes, allocated);
}

/** The tightest limits on this process's control groups and their ancestors, in both versions of Linux's interface. */
export function cgroupLimits(read = systemFile): { cores: number; bytes: number } {
  // No limit is "max" or -1.
  const limit = (text?: string) => (Number(text) > 0 ? Number(text) : Number.POSITIVE_INFINITY);
  const share = ([quota, period]: string[]) => limit(quota) / (Number(period) || 1);
  const cores: number[] = [];
  const bytes: number[] = [];
  for (const [, controllers, path] of read('/proc/self/cgroup').matchAll(/^\d+:([^:]*):(\/.*)$/gm)) {
    const has = (controller: string) => controllers.split(',').includes(controller);
    // In a container the path may be the host's, while the container's own group is mounted as the root.
    for (const group of withAncestors(path)) {
      const file = (mount: string, name: string) => read(posix.join('/sys/fs/cgroup', mount, group, name));
      if (controllers === '') {
        cores.push(share(file('', 'cpu.max').split(' ')));
        bytes.push(limit(file('', 'memory.max')));
      }
      if (has('cpu')) cores.push(share([file('cpu', 'cpu.cfs_quota_us'), file('cpu', 'cpu.cfs_period_us')]));
      if (has('memory')) bytes.push(limit(file('memory', 'memory.limit_in_bytes')));
    }
  }
  return { cores: Math.min(...cores), bytes: Math.min(...bytes) };
}

function withAncestors(path: string): string[] {
  return path === '/' ? [path] : [path, ...withAncestors(posix.dirname(path))];
}
