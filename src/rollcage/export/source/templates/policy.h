// {{title}}
//
// It is C99, and also C++. It needs only the maths library (-lm), and never allocates.
//
//     static {{name}}_state state;     // one for each agent
//     {{name}}_reset(&state, seed);    // at the start of every episode
//
//     float obs[{{NAME}}_OBS_SIZE], action[{{NAME}}_ACTION_SIZE];
//     {{name}}_act(&state, obs, {{example_mask}}, {{NAME}}_DETERMINISTIC, action);
//
// The third argument is a mask, or NULL for none. The fourth is the policy's own way of acting, or else 1 for the
// likeliest action and 0 for a sample. The seed alone decides the samples, so give each agent and each episode a new
// one from the game's generator. Lists of lists are flat, with the last index changing fastest.
//
// {{name}}_set_level(&state, level) sets its difficulty until the next reset: from 0, a beginner, to 1, full strength.
//
// A call that is refused fails an assertion. With NDEBUG, it returns false and leaves the action as it was.
//
{{search_usage}}
{{description}}

#ifndef ROLLCAGE_{{NAME}}_H
#define ROLLCAGE_{{NAME}}_H

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define {{NAME}}_DETERMINISTIC {{deterministic}}
#define {{NAME}}_OBS_SIZE {{obs_size}}
#define {{NAME}}_ACTION_SIZE {{action_size}}
#define {{NAME}}_MASK_SIZE {{mask_size}}
#define {{NAME}}_MEMORY_SIZE {{memory_size}}
#define {{NAME}}_MAX_ITEMS {{capacity}}

// One agent. Different agents can act on different threads.
typedef struct {{name}}_state {
    uint32_t random;
    float agent[1];
    float weakness;  // 1 - level, so that a state of zeros plays at full strength
    float memory[{{NAME}}_MEMORY_SIZE + 1];  // C has no empty arrays
    // The rest is room to work in.
    float level[1];
    float mask[{{NAME}}_MASK_SIZE + 1];
    float noise[{{noise_size}}];
    float slips[{{slip_size}}];
    {{evaluation}}
    {{scratch}}
} {{name}}_state;

static inline void {{name}}_decide({{name}}_state *state, const float *obs, float *action);

// SplitMix32, as a number strictly between 0 and 1.
static inline float {{name}}_uniform({{name}}_state *state) {
    uint32_t bits = state->random += 0x9e3779b9u;
    bits = (bits ^ (bits >> 16)) * 0x21f0aaadu;
    bits = (bits ^ (bits >> 15)) * 0x735a2d97u;
    bits ^= bits >> 15;
    return ((float)(bits >> 9) + 0.5f) / 8388608.0f;
}

static inline void {{name}}_reset({{name}}_state *state, uint32_t seed) {
    state->random = seed;
    state->agent[0] = -1.0f;
    state->weakness = 0.0f;
    for (int i = 0; i < {{NAME}}_MEMORY_SIZE; i++) {
        state->memory[i] = 0.0f;
    }
}

static inline bool {{name}}_set_level({{name}}_state *state, float level) {
    if (!(level >= 0.0f && level <= 1.0f)) {
        assert(!"A level runs from 0, a beginner, to 1, full strength.");
        return false;
    }
    state->weakness = 1.0f - level;
    return true;
}

{{agents}}
{{action_names}}
{{text}}
static inline bool {{name}}_act(
    {{name}}_state *state, const float *obs, const unsigned char *mask, int deterministic, float *action
) {
    {{refusals}}
    for (int i = 0; i < {{NAME}}_MASK_SIZE; i++) {
        state->mask[i] = mask == NULL || mask[i] ? 1.0f : 0.0f;
    }
    for (int i = 0; i < {{noise_size}}; i++) {
        state->noise[i] = deterministic ? 0.0f : {{name}}_uniform(state);
    }
    state->level[0] = 1.0f - state->weakness;
    for (int i = 0; i < {{slip_size}}; i++) {
        state->slips[i] = state->weakness > 0.0f ? {{name}}_uniform(state) : 0.0f;
    }
    {{name}}_decide(state, obs, action);
    return true;
}

{{search}}
static inline float {{name}}_maximum(float a, float b) { return a > b ? a : b; }
static inline float {{name}}_minimum(float a, float b) { return a < b ? a : b; }
static inline float {{name}}_sign(float x) { return (float)((x > 0.0f) - (x < 0.0f)); }
static inline float {{name}}_relu(float x) { return x > 0.0f ? x : 0.0f; }
static inline float {{name}}_identity(float x) { return x; }

// y = activation(x * weights + bias), with the old y in the sum if it `adds`.
// A layer is [outputs / 4][1 + inputs][4], the bias and then the weights, so that a compiler can use SIMD.
static inline void {{name}}_dense(
    float *y, const float *x, const float *layer, int inputs, int outputs, bool adds, float (*activation)(float)
) {
    for (int j = 0; j < outputs; j += 4) {
        float sums[4] = {layer[0], layer[1], layer[2], layer[3]};
        layer += 4;
        for (int i = 0; i < inputs; i++, layer += 4) {
            for (int lane = 0; lane < 4; lane++) {
                sums[lane] += x[i] * layer[lane];
            }
        }
        for (int lane = 0; lane < 4; lane++) {
            y[j + lane] = activation(adds ? y[j + lane] + sums[lane] : sums[lane]);
        }
    }
}

{{constants}}

static inline void {{name}}_decide({{name}}_state *state, const float *obs, float *action) {
    {{statements}}
}

#endif
