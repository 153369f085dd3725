interface StartedJob {
  job: string;
}

interface Routes {
  job: { doing: string; share: number } | { answer: unknown };
  "job/cancel": object;
}
