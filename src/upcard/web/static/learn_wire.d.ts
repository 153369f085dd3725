/** One that `leads` somewhere is a link to that page. */
interface Way {
  key: string;
  label: string;
  isMain: boolean;
  leads: string;
}

interface LessonEntry {
  number: number;
  title: string;
  result: string;
  isPassed: boolean;
  isNext: boolean;
}

/** It has the contents (`entries`), or a hand (`view`), or else something to read. */
interface Sheet {
  number: number;
  notice: string;
  learner: string;
  warning: string | null;
  heading: string;
  ways: Way[];
  rules: string[];
  paragraphs: [label: string, text: string][];
  resultHeading: string;
  entries: LessonEntry[];
  excerpt: { grids: Grid[]; key: string } | null;
  view: View | null;
  remark: string;
  isMistake: boolean;
  prompt: string;
}

interface Routes {
  learn: Sheet;
  "learn/sit": { learner: string };
  learner: { name: string; names: string[] };
  "drill/why": { words: string };
}
