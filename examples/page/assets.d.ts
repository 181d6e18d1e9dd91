declare module '*.flac' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '*.worklet.js' {
  const source: string;
  export default source;
}
