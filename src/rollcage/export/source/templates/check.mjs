// Has an exported policy answer the questions that it is checked with, and times it.
import { readFileSync, writeFileSync } from "node:fs";
import { Policy } from "./policy.mjs";

function play({ seed, deterministic, level, steps }) {
  const policy = new Policy(seed);
  const options = { ...(deterministic !== null && { deterministic }), ...(level < 1 && { level }) };
  return steps.map(({ obs, mask, agent }) => ({
    action: policy.act(obs, { mask, agent, ...options }),
    memory: Array.from(policy.memory),
  }));
}

function secondsPerDecision({ obs, mask, agent }) {
  const policy = new Policy(0);
  for (let count = 1; ; count *= 2) {
    const start = performance.now();
    for (let i = 0; i < count; i++) {
      policy.act(obs, { mask, agent, deterministic: false });
    }
    const seconds = (performance.now() - start) / 1000;
    if (seconds > 0.08) {  // long enough for the compiler to have warmed up
      return seconds / count;
    }
  }
}

const questions = JSON.parse(readFileSync("questions.json", "utf8"));
const episodes = questions.map(play);
writeFileSync("answers.json", JSON.stringify({ episodes, seconds: secondsPerDecision(questions[0].steps[0]) }));
