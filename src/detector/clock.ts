/** Maps a method's time to the stream's. They part where a long gap was jumped and not fed to the method. */
export class StreamClock {
  /** From each method time `at` on, the stream is `offset` seconds ahead. */
  private readonly jumps = [{ at: 0, offset: 0 }];
  /** Whether the whole stream may be reported again. */
  keepsAll = false;

  /** @param startTime The stream's time at the method's 0. */
  constructor(private readonly startTime: number) {}

  /** Puts the stream, from method time `at` on, a total of `offset` seconds ahead. */
  jump(at: number, offset: number): void {
    this.jumps.push({ at, offset });
  }

  streamTime(methodTime: number): number {
    return this.startTime + methodTime + this.jumps[this.indexAt(methodTime)].offset;
  }

  /** Drops what only times before `methodTime` need. */
  forget(methodTime: number): void {
    const stale = this.indexAt(methodTime);
    if (stale > 0 && !this.keepsAll) this.jumps.splice(0, stale);
  }

  /** The last jump before `methodTime`. */
  private indexAt(methodTime: number): number {
    let low = 0;
    for (let high = this.jumps.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.jumps[middle].at < methodTime) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
