/** The most channels that can each be a speaker. The work on leaks grows with the square of their number. */
export const MAX_SPEAKER_CHANNELS = 32;
