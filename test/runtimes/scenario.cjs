// What is run in each runtime. `load` is that runtime's way to import a package, and the result is plain data.
module.exports = async function scenario(load, files) {
  const root = await load('speaker-change');
  const { diarize, embed } = await load('speaker-change/neural');
  const { readAudio } = await load('speaker-change/node');
  const results = {};

  for (const file of files) {
    const { samples, sampleRate } = await readAudio(file);
    results[file] = { sampleRate, length: samples.length, ...root.detectSpeakerChanges(samples, { sampleRate }) };
  }
  results.missing = await readAudio('missing.wav').catch((error) => error.code);

  const { samples, sampleRate } = await readAudio(files[0]);
  for (const name of ['neural', 'ubm', 'weighted', 'bic']) {
    const create = () => new root.SpeakerChangeDetector({ sampleRate, method: root[name]() });
    if (name === 'neural') root.warmUp(create);
    const chunks = Array.from({ length: samples.length / 320 }, (_, i) => samples.subarray(320 * i, 320 * (i + 1)));
    results[name] = [];
    for await (const event of root.streamEvents(create(), chunks))
      if (event.type !== 'score') results[name].push(event);
  }
  results.halves = diarize(embed(samples, { sampleRate }), { speakers: 2 });
  results.byChannel = root.detectByChannel([samples, samples.slice().reverse()], { sampleRate });
  return results;
};
