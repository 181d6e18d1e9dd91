export { GaussianStatistics, type FrameSet, type StatisticsOptions } from './statistics.js';
