// Has an exported policy answer the questions that it is checked with, and times it.
#include <stdio.h>
#include <time.h>

#include "policy.h"

// Whether the call is plain, whether it samples, the agent, the level, the mask, and then the observation.
static float question[4 + {{NAME}}_MASK_SIZE + {{NAME}}_OBS_SIZE];
static unsigned char legal[{{NAME}}_MASK_SIZE + 1];
static float answer[{{NAME}}_ACTION_SIZE];
static {{name}}_state agent;

static void ask(void) {
    int deterministic = question[0] != 0 ? {{NAME}}_DETERMINISTIC : question[1] == 0;
    {{set_agent}}
    if (question[3] < 1) {
        {{name}}_set_level(&agent, question[3]);
    }
    {{name}}_act(&agent, question + 4 + {{NAME}}_MASK_SIZE, legal, deterministic, answer);
}

static void print_list(FILE *file, const char *key, const float *values, int count) {
    fprintf(file, "\"%s\": [", key);
    for (int i = 0; i < count; i++) {
        fprintf(file, "%s%.9g", i ? ", " : "", values[i]);
    }
    fprintf(file, "]");
}

static double seconds_per_decision(void) {
    void (*volatile call)(void) = ask;  // so that the compiler can't drop the calls
    for (long count = 1;; count *= 2) {
        clock_t start = clock();
        for (long i = 0; i < count; i++) {
            call();
        }
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        if (seconds > 0.03) {
            return seconds / count;
        }
    }
}

int main(void) {
    FILE *questions = fopen("questions.bin", "rb");
    FILE *answers = fopen("answers.json", "w");
    if (!questions || !answers) {
        return 1;
    }
    fprintf(answers, "{\"episodes\": [");
    for (int episode = 0; episode < {{episodes}}; episode++) {
        {{name}}_reset(&agent, episode);
        fprintf(answers, episode ? ", [" : "[");
        for (int step = 0; step < {{steps}}; step++) {
            if (fread(question, sizeof question, 1, questions) != 1) {
                return 1;
            }
            for (int i = 0; i < {{NAME}}_MASK_SIZE; i++) {
                legal[i] = question[4 + i] != 0;
            }
            ask();
            fprintf(answers, step ? ", {" : "{");
            print_list(answers, "action", answer, {{NAME}}_ACTION_SIZE);
            fprintf(answers, ", ");
            print_list(answers, "memory", agent.memory, {{NAME}}_MEMORY_SIZE);
            fprintf(answers, "}");
        }
        fprintf(answers, "]");
    }
    fprintf(answers, "], \"seconds\": %g}", seconds_per_decision());
    return fclose(answers) != 0;
}
