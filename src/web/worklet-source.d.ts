/** The text of the bundled `worklet.ts`, in pieces. The build makes this module: see scripts/build/worklet.ts. */
export declare function workletSource(): string[];
