export interface Surface {
  pen: CanvasRenderingContext2D;
  width: number;
  /** The page's colours. */
  ink: string;
  faint: string;
  line: string;
}

/** Clears a canvas, and sets it up to be drawn on in CSS pixels. */
export function clearCanvas(canvas: HTMLCanvasElement, height: number): Surface {
  canvas.style.height = `${height}px`;
  const width = canvas.clientWidth;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const style = getComputedStyle(canvas);
  const [ink, faint, line] = ['--ink', '--faint', '--line'].map((name) => style.getPropertyValue(name));
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `12px ${style.fontFamily}`;
  pen.textBaseline = 'middle';
  return { pen, width, ink, faint, line };
}
