import { freeAddressSpace } from './address-space.ts';
import { InputError } from './errors.ts';
import { memoryLimit } from './machine.ts';

/** Less than this is taken without asking the system. As much again is left for the heap, since Node aborts without it. */
const SMALL_BYTES = 64 * 2 ** 20;

export const freeMemory = (): number => memoryLimit() - process.memoryUsage.rss();

/** Whether this thread has room for work that needs so much. */
export const fitsInMemory = (bytes: number): boolean =>
  bytes <= Math.max(0, Math.min(freeMemory(), freeAddressSpace()));

/** To be asked first: past a container's limit an allocation succeeds, and the process is killed when it is used. */
export const canAllocate = (bytes: number): boolean => bytes < SMALL_BYTES || fitsInMemory(bytes + SMALL_BYTES);

/** `what` needs so many bytes besides those in use. */
export function lackOfMemory(what: string, bytes: number, place?: string): InputError {
  const inUse = process.memoryUsage.rss();
  const [free, addresses] = [freeMemory(), freeAddressSpace()];
  const limit = addresses < free ? '`ulimit -v` leaves room for' : 'this process may use';
  return new InputError({
    place,
    problem: `${what} needs about ${inWords(inUse + bytes + SMALL_BYTES)} of memory, and ${limit} ${inWords(inUse + Math.min(free, addresses))}.`,
    fix: 'Give it more memory (on Slurm, with --memory), or use fewer features or people.',
  });
}

export function inWords(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
