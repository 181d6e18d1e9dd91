import { EventEmitter } from 'eventemitter3';
import { checkChoice, describeValue } from '../checks.js';

type Listener<Event> = (event: Event) => void;

/** Runs the listener that is its `this`, so that one that throws does not rob the others of the event. */
function guarded(this: Listener<unknown>, event: unknown, onError: (error: unknown) => void): void {
  try {
    this(event);
  } catch (error) {
    onError(error);
  }
}

/** Typed `on`, `once` and `off` for a fixed set of events. */
export class Emitter<Events> {
  private readonly emitter = new EventEmitter();

  protected constructor(private readonly names: readonly (keyof Events & string)[]) {}

  /** Calls `listener` with every event of this name. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): this {
    this.emitter.on(this.check(name, listener), guarded, listener);
    return this;
  }

  /** Calls `listener` with the next event of this name. */
  once<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): this {
    this.emitter.once(this.check(name, listener), guarded, listener);
    return this;
  }

  /** Stops calling `listener`. */
  off<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): this {
    this.emitter.off(this.check(name, listener), guarded, listener);
    return this;
  }

  protected hasListeners(name: keyof Events & string): boolean {
    return this.emitter.listenerCount(name) > 0;
  }

  protected emit(name: keyof Events & string, event: unknown, onError: (error: unknown) => void): void {
    this.emitter.emit(name, event, onError);
  }

  private check(name: unknown, listener: unknown): string {
    const known = checkChoice('the event name', name, this.names);
    if (typeof listener !== 'function') {
      throw new TypeError(`listener must be a function, got ${describeValue(listener)}`);
    }
    return known;
  }
}
