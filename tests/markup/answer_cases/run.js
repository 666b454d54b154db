// Runs the answer box's scripts on the cases that come on standard input, and prints what they give.
const { readFileSync } = require("node:fs");
const vm = require("node:vm");

const { scripts, words, guesses, texts } = JSON.parse(readFileSync(0, "utf8"));
const document = { getElementById: () => ({ textContent: JSON.stringify(words) }) };
const page = vm.createContext({ document, crypto, TextEncoder });
for (const filename of scripts) vm.runInContext(readFileSync(filename, "utf8"), page, { filename });
const { AnswerCheck, AnswerSums, AnswerText } = vm.runInContext(
  "({ AnswerCheck, AnswerSums, AnswerText })",
  page,
);

const judge = async ([hashes, point, guess]) =>
  (await new AnswerCheck(hashes, point).judge(guess)).kind;

const read = (text) => {
  const plain = AnswerText.plain(text);
  const sum = AnswerSums.evaluate(AnswerText.ungrouped(plain, false));
  return {
    spellings: AnswerText.spellings(plain, false),
    letters: AnswerText.letters(text),
    sum: sum ? [...sum.value.map(String), sum.isExact] : null,
  };
};

Promise.all(guesses.map(judge)).then((verdicts) =>
  console.log(JSON.stringify({ verdicts, texts: texts.map(read) })),
);
