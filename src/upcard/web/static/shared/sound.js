// Every sound is made here; none is a file.

import { stored } from "./storage.js";

const muted = stored("muted", false);
/** @type {AudioContext | undefined} */
let speaker;

/** @param {HTMLElement} control */
export function makeMuteButton(control) {
  control.ariaPressed = String(muted.get());
  control.onclick = () => {
    muted.set(!muted.get());
    control.ariaPressed = String(muted.get());
  };
}

function openSpeaker() {
  const isAllowed = speaker?.state === "running" || navigator.userActivation?.hasBeenActive !== false;
  if (muted.get() || !isAllowed) return null;
  speaker ??= new AudioContext();
  speaker.resume();
  return speaker;
}

/**
 * For a page that nobody would otherwise click, which a browser keeps silent.
 * @param {HTMLElement} prompt Shown for as long as that is so.
 */
export function askForSound(prompt) {
  speaker ??= new AudioContext();
  const show = () => {
    prompt.hidden = muted.get() || speaker?.state === "running";
  };
  speaker.onstatechange = show;
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => {
      openSpeaker();
      show();
    });
  }
  show();
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or the last filter after it.
 * @param {{ volume: number, seconds: number, delay: number, fades?: boolean }} shape
 */
function play(source, output, { volume, seconds, delay, fades = true }) {
  const audio = source.context;
  const gain = new GainNode(audio, { gain: volume });
  const start = audio.currentTime + delay;
  gain.gain.setValueAtTime(volume, start);
  if (fades) gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * @param {BaseAudioContext} audio
 * @param {number[]} pitches
 * @param {number} seconds How long each rings.
 * @param {number} gap Seconds from one to the next.
 */
function notes(audio, pitches, seconds, gap) {
  for (const [step, frequency] of pitches.entries()) {
    const oscillator = new OscillatorNode(audio, { frequency });
    play(oscillator, oscillator, { volume: 0.07, seconds, delay: step * gap });
  }
}

/**
 * @param {BaseAudioContext} audio
 * @param {number} cards
 */
function rustle(audio, cards) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  const hiss = buffer.getChannelData(0).map(() => Math.random() * 2 - 1);
  buffer.copyToChannel(hiss, 0);
  for (let card = 0; card < cards; card++) {
    const noise = new AudioBufferSourceNode(audio, { buffer });
    const filtered = noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 2400 }));
    play(noise, filtered, { volume: 0.2, seconds: 0.08, delay: card * 0.045 });
  }
}

/** @type {Record<Sound, (audio: BaseAudioContext) => void>} */
const SOUNDS = {
  card: (audio) => rustle(audio, 1),
  shuffle: (audio) => rustle(audio, 10),
  chip: (audio) => notes(audio, [2100, 2600], 0.05, 0.04),
  win: (audio) => notes(audio, [523, 659, 784], 0.3, 0.08),
  lose: (audio) => notes(audio, [247, 196], 0.25, 0.11),
};

/** @param {Sound | null | undefined} name */
export function sound(name) {
  const audio = name && openSpeaker();
  if (name && audio) SOUNDS[name](audio);
}

/** @param {Tone[]} tones The console's square waves, one after another. */
export function playTones(tones) {
  const audio = tones.length > 0 && openSpeaker();
  if (!audio) return;
  let delay = 0;
  for (const { hertz: frequency, seconds } of tones) {
    const oscillator = new OscillatorNode(audio, { type: "square", frequency });
    play(oscillator, oscillator, { volume: 0.03, seconds, delay, fades: false });
    delay += seconds;
  }
}
