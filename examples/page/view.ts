const SHORTEST_SPAN = 2;

/** The stretch of a recording that the chart shows, in seconds. */
export class View {
  start = 0;
  private length = 0;
  private followed = 0;

  /** @param widest The most seconds to show, until the user zooms. */
  constructor(private widest: number) {}

  /** Of all that can be shown. */
  get duration(): number {
    return this.length;
  }

  set duration(seconds: number) {
    this.length = seconds;
    this.moveTo(this.start);
  }

  get span(): number {
    return Math.min(this.widest, this.length);
  }

  get end(): number {
    return this.start + this.span;
  }

  get canZoomIn(): boolean {
    return this.span > SHORTEST_SPAN;
  }

  get isWhole(): boolean {
    return this.span === this.length;
  }

  includes(time: number): boolean {
    return this.start <= time && time <= this.end;
  }

  moveTo(start: number): void {
    this.start = Math.max(0, Math.min(start, this.length - this.span));
  }

  /** `anchor` stays in its place. */
  zoom(factor: number, anchor = this.start + this.span / 2): void {
    const place = (anchor - this.start) / this.span;
    this.widest = Math.max(SHORTEST_SPAN, this.span / factor);
    this.moveTo(anchor - place * this.span);
  }

  reveal(time: number): void {
    if (!this.includes(time)) this.moveTo(time - this.span / 10);
    this.followed = time;
  }

  /** Keeps a moving time in sight, unless the user has moved away from it. */
  follow(time: number): void {
    if (this.includes(this.followed)) this.reveal(time);
    this.followed = time;
  }
}
