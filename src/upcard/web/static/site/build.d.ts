// The build writes build.js. `firstBytes` are all that is fetched before Python can start.

export declare const BUILD: { runtime: string; firstBytes: number; lock: { info: object } };
