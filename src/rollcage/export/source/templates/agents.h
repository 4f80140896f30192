typedef enum {{name}}_agent {
    {{constants}}
    {{NAME}}_AGENTS  // how many there are
} {{name}}_agent;

static inline void {{name}}_set_agent({{name}}_state *state, {{name}}_agent agent) {
    state->agent[0] = (float)agent;
}
