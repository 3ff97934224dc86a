import { setFlagsFromString } from 'node:v8';
import { type ResourceLimits, setEnvironmentData } from 'node:worker_threads';
import { freeAddressSpace, reservesLittle } from '../../base/address-space.ts';
import { fitsInMemory, freeMemory, lackOfMemory } from '../../base/memory.ts';
import { KERNEL_SHARE } from '../../math/wasm/kernel-memory.ts';

const MB = 2 ** 20;
/** What a thread takes before it has done any work: in memory, and in address space. Node 26 needs the most. */
const THREAD_BYTES = 60 * MB;
const THREAD_ADDRESSES = 340 * MB;
/** The least that is left for its heap and its kernels. */
const WORKING_ADDRESSES = 260 * MB;
/** What a thread reserves besides, if Node was started without `SMALL_RESERVATIONS`. */
const GUARD_ADDRESSES = 10_240 * MB;

/** Heaps up to this size may grow by this many percent between full collections, which is the most that V8 chooses. */
const SMALL_HEAP = { bytes: 100 * MB, growth: 300 };

/** As many of the wanted threads as there is room for. Work for which even one has no room is refused. */
export function threadsThatFit(wanted: number, bytesEach: number): number {
  if (!fitsInMemory(bytesEach)) throw lackOfMemory('The work', bytesEach);
  const addressesEach = THREAD_ADDRESSES + WORKING_ADDRESSES + 2 * bytesEach + (reservesLittle() ? 0 : GUARD_ADDRESSES);
  const room = Math.min(freeMemory() / (THREAD_BYTES + bytesEach), freeAddressSpace() / addressesEach);
  return Math.max(1, Math.min(wanted, Math.floor(room)));
}

/** Under `ulimit -v`, keeps the threads that are about to start from reserving all that is left. */
export function shareAddressSpace(threads: number): ResourceLimits {
  const free = freeAddressSpace();
  if (free === Number.POSITIVE_INFINITY) return {};
  setEnvironmentData(KERNEL_SHARE, (free - threads * THREAD_ADDRESSES) / (2 * threads + 1));
  return { codeRangeSizeMb: 32 };
}

/**
 * V8 counts matrices against the size of the heap, so on a small heap it starts a full collection for every few of them.
 * With every core busy, that takes up to a fifth of the time. Gives a function that puts the setting back.
 */
export function collectSeldom(): () => void {
  if (process.memoryUsage().heapUsed > SMALL_HEAP.bytes) return () => {};
  setFlagsFromString(`--heap-growing-percent=${SMALL_HEAP.growth}`);
  return () => setFlagsFromString('--heap-growing-percent=0');
}
