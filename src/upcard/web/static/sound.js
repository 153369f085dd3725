// Every sound is made here; none is a file.

import { remembered } from "./dom.js";

export const muted = remembered("muted", false);
let context;

function audio() {
  if (muted.get() || navigator.userActivation?.hasBeenActive === false) return null;
  context ??= new AudioContext();
  context.resume();
  return context;
}

function play(source, last, { volume, seconds, delay, fades = true }) {
  const gain = new GainNode(context, { gain: volume });
  const start = context.currentTime + delay;
  gain.gain.setValueAtTime(volume, start);
  if (fades) gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  last.connect(gain).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

function note(frequency, seconds, delay = 0) {
  const oscillator = new OscillatorNode(context, { frequency });
  play(oscillator, oscillator, { volume: 0.07, seconds, delay });
}

function rustle(delay = 0) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    buffer.getChannelData(0).map(() => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filtered = noise.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: 2400 }));
  play(noise, filtered, { volume: 0.2, seconds: 0.08, delay });
}

const SOUNDS = {
  card: () => rustle(),
  chip: () => [2100, 2600].forEach((pitch, step) => note(pitch, 0.05, step * 0.04)),
  win: () => [523, 659, 784].forEach((pitch, step) => note(pitch, 0.3, step * 0.08)),
  lose: () => [247, 196].forEach((pitch, step) => note(pitch, 0.25, step * 0.11)),
  shuffle: () => Array.from({ length: 10 }, (_, step) => rustle(step * 0.045)),
};

export function sound(name) {
  if (name && audio()) SOUNDS[name]();
}

/** The console's square waves, one after another. */
export function tones(list) {
  if (!list.length || !audio()) return;
  let delay = 0;
  for (const [frequency, seconds] of list) {
    const oscillator = new OscillatorNode(context, { type: "square", frequency });
    play(oscillator, oscillator, { volume: 0.03, seconds, delay, fades: false });
    delay += seconds;
  }
}
