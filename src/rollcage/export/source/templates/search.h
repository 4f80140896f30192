#define {{NAME}}_SIMULATIONS {{simulations}}  // at full strength
#define {{NAME}}_PLAYERS {{players}}
#define {{NAME}}_FIRST_ACTION ({{first_action}})
#define {{NAME}}_HAS_DICE {{has_dice}}

typedef struct {{name}}_rules {
    void (*copy)(void *to, const void *from);  // without any dice that are yet to be rolled
    int (*mover)(const void *game);            // -1 once the match is over, or else {{movers}}
    void (*observation)(const void *game, float *obs);     // the mover's
    void (*legal)(const void *game, unsigned char *mask);  // a flag for each option
    void (*play)(void *game, int action);
    void (*scores)(const void *game, float *scores);  // each agent's rewards so far
} {{name}}_rules;

// Values are by agent.
typedef struct {{name}}_move {
    double prior;  // negative if it is illegal
    double sum;
    int visits;
    int child;      // 0 for none
    bool is_exact;  // its every outcome is known
    double exact[{{NAME}}_PLAYERS];
} {{name}}_move;

typedef struct {{name}}_node {
    int mover;
    int count;
    int legal_moves;
    int sibling;  // with dice, another outcome of the same move
    double key;   // which tells those apart
    bool is_proved;                   // its best move is known
    double values[{{NAME}}_PLAYERS];  // the network's, until then
    {{name}}_move moves[{{NAME}}_MASK_SIZE];
} {{name}}_node;

typedef struct {{name}}_step {
    int node;
    int option;
    double rewards[{{NAME}}_PLAYERS];
} {{name}}_step;

// Monte Carlo tree search, in which each agent seeks its own return.
typedef struct {{name}}_search {
    {{name}}_state *state;
    const {{name}}_rules *rules;
    const void *game;
    void *spare;
    int left;  // simulations
    int used;  // nodes
    float obs[{{NAME}}_OBS_SIZE];
    {{name}}_node nodes[{{NAME}}_SIMULATIONS + 1];
    {{name}}_step path[{{NAME}}_SIMULATIONS + 1];
} {{name}}_search;

static inline double {{name}}_checksum(const float *values, int count) {
    double sum = 0.0;
    long weight = 1;
    for (int i = 0; i < count; i++) {
        weight = weight * 75 % 65537;
        sum += floor((double)values[i] * 256.0 + 0.5) * (double)weight;
    }
    return sum;
}

static inline void {{name}}_read_position(const {{name}}_rules *rules, const void *game, float *obs, float *mask) {
    unsigned char legal[{{NAME}}_MASK_SIZE];
    rules->observation(game, obs);
    rules->legal(game, legal);
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        mask[option] = legal[option] ? 1.0f : 0.0f;
    }
}

// Adds a node for the position that has just been read, and returns its number.
static inline int {{name}}_evaluate({{name}}_search *search, int mover) {
    {{name}}_state *state = search->state;
    {{name}}_node *node = &search->nodes[search->used];
    float action[{{NAME}}_ACTION_SIZE];
    double highest = -HUGE_VAL, total = 0.0;
    state->agent[0] = (float)mover;
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        state->noise[option] = 0.0f;
    }
    state->level[0] = 1.0f;
    state->slips[0] = 0.0f;
    {{name}}_decide(state, search->obs, action);
    node->mover = mover;
    node->count = node->legal_moves = node->sibling = 0;
    node->key = 0.0;
    node->is_proved = false;
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        highest = state->mask[option] > 0.0f ? fmax(highest, (double)state->evaluation[option]) : highest;
    }
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        total += state->mask[option] > 0.0f ? exp((double)state->evaluation[option] - highest) : 0.0;
    }
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        {{name}}_move *move = &node->moves[option];
        bool is_legal = state->mask[option] > 0.0f;
        move->prior = is_legal ? exp((double)state->evaluation[option] - highest) / total : -1.0;
        move->sum = 0.0;
        move->visits = move->child = 0;
        move->is_exact = false;
        node->legal_moves += is_legal;
    }
    for (int i = 0; i < {{NAME}}_PLAYERS; i++) {  // the network gives the mover's first
        node->values[(mover + i) % {{NAME}}_PLAYERS] = (double)state->evaluation[{{NAME}}_MASK_SIZE + i];
    }
    assert(node->legal_moves > 0 && "A match that goes on needs a legal move, such as a pass.");
    return search->used++;
}

// PUCT.
static inline int {{name}}_select(const {{name}}_node *node) {
    double weight = {{exploration}} * sqrt(node->count + 1.0), highest = -HUGE_VAL;
    int best = 0;
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        const {{name}}_move *move = &node->moves[option];
        double mean = move->visits ? move->sum / move->visits : node->values[node->mover] - {{untried_penalty}};
        double score = mean + weight * move->prior / (move->visits + 1);
        if (move->prior >= 0.0 && score > highest) {
            best = option;
            highest = score;
        }
    }
    return best;
}

// Once a move has become exact. Returns whether that settles the position.
static inline bool {{name}}_prove({{name}}_node *node) {
    const {{name}}_move *best = NULL;
    int known = 0;
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        const {{name}}_move *move = &node->moves[option];
        known += move->is_exact;
        if (move->is_exact && (best == NULL || move->exact[node->mover] > best->exact[node->mover])) {
            best = move;
        }
    }
    node->is_proved = best != NULL && (known == node->legal_moves || best->exact[node->mover] >= {{highest}});
    for (int i = 0; i < {{NAME}}_PLAYERS && node->is_proved; i++) {
        node->values[i] = best->exact[i];
    }
    return node->is_proved;
}

// `leaf` is NULL at an ending.
static inline void {{name}}_back_up({{name}}_search *search, int depth, const {{name}}_node *leaf) {
    bool is_exact = leaf ? leaf->is_proved : !{{NAME}}_HAS_DICE;
    double values[{{NAME}}_PLAYERS] = {0.0};
    while (depth-- > 0) {
        const {{name}}_step *step = &search->path[depth];
        {{name}}_node *node = &search->nodes[step->node];
        {{name}}_move *move = &node->moves[step->option];
        for (int i = 0; i < {{NAME}}_PLAYERS; i++) {
            values[i] = step->rewards[i] + (i == node->mover ? {{gamma}} : 1.0) * (leaf ? leaf->values[i] : values[i]);
            move->exact[i] = values[i];
        }
        node->count++;
        move->visits++;
        move->sum = is_exact ? values[node->mover] * move->visits : move->sum + values[node->mover];
        move->is_exact = is_exact;
        is_exact = is_exact && {{name}}_prove(node);
        leaf = is_exact ? node : NULL;
    }
}

// Goes down to a new position or an ending, and backs up what that is worth.
static inline void {{name}}_simulate({{name}}_search *search) {
    const {{name}}_rules *rules = search->rules;
    float before[{{NAME}}_PLAYERS], after[{{NAME}}_PLAYERS];
    int at = 0;
    rules->copy(search->spare, search->game);
    for (int depth = 1;; depth++) {
        {{name}}_step *step = &search->path[depth - 1];
        {{name}}_move *move;
        double key = 0.0;
        int mover;
        step->node = at;
        step->option = {{name}}_select(&search->nodes[at]);
        move = &search->nodes[at].moves[step->option];
        rules->scores(search->spare, before);
        rules->play(search->spare, {{NAME}}_FIRST_ACTION + step->option);
        rules->scores(search->spare, after);
        for (int i = 0; i < {{NAME}}_PLAYERS; i++) {
            step->rewards[i] = (double)(after[i] - before[i]);
        }
        if ((mover = rules->mover(search->spare)) < 0) {
            {{name}}_back_up(search, depth, NULL);
            return;
        }
        if ({{NAME}}_HAS_DICE || !move->child) {
            {{name}}_read_position(rules, search->spare, search->obs, search->state->mask);
        }
        if ({{NAME}}_HAS_DICE) {
            key = {{name}}_checksum(search->obs, {{NAME}}_OBS_SIZE) + mover / 1024.0;
            key += {{name}}_checksum(search->state->mask, {{NAME}}_MASK_SIZE) / 3.0;
        }
        for (at = move->child; at && search->nodes[at].key != key;) {
            at = search->nodes[at].sibling;
        }
        if (!at) {
            at = {{name}}_evaluate(search, mover);
            search->nodes[at].key = key;
            search->nodes[at].sibling = move->child;
            move->child = at;
        } else if (!search->nodes[at].is_proved) {
            continue;
        }
        {{name}}_back_up(search, depth, &search->nodes[at]);
        return;
    }
}

static inline bool {{name}}_start_search(
    {{name}}_search *search, {{name}}_state *state, const {{name}}_rules *rules, const void *game, void *spare
) {
    if (rules->mover(game) < 0) {
        assert(!"The match is over, so there is no move to search for.");
        return false;
    }
    search->state = state;
    search->rules = rules;
    search->game = game;
    search->spare = spare;
    search->left = (int)(pow({{NAME}}_SIMULATIONS + 1.0, 1.0 - (double)state->weakness) + 0.5) - 1;
    search->used = 0;
    {{name}}_read_position(rules, game, search->obs, state->mask);
    {{name}}_evaluate(search, rules->mover(game));
    return true;
}

// True once the search has finished.
static inline bool {{name}}_advance_search({{name}}_search *search, int simulations) {
    for (;; search->left--) {
        bool is_done = search->left == 0 || search->nodes[0].is_proved || search->nodes[0].legal_moves == 1;
        if (is_done || simulations-- <= 0) {
            return is_done;
        }
        {{name}}_simulate(search);
    }
}

// It finishes the search first. A weaker level sometimes takes the next best move.
static inline int {{name}}_searched_action({{name}}_search *search, int deterministic) {
    const {{name}}_node *root = &search->nodes[0];
    double weakness = (double)search->state->weakness, highest = -HUGE_VAL, second = -HUGE_VAL;
    int best = 0, next_best = 0;
    {{name}}_advance_search(search, {{NAME}}_SIMULATIONS);
    for (int option = 0; option < {{NAME}}_MASK_SIZE; option++) {
        const {{name}}_move *move = &root->moves[option];
        bool is_worse = move->is_exact && move->exact[root->mover] <= {{lowest}};
        double score;
        if (move->prior < 0.0) {
            continue;
        }
        if (root->is_proved) {
            is_worse = !move->is_exact || move->exact[root->mover] < root->values[root->mover];
        }
        score = log(move->visits + move->prior + 1e-9) - (is_worse ? 100.0 : 0.0);
        score -= deterministic ? 0.0 : log(-log((double){{name}}_uniform(search->state)));
        if (score > highest) {
            next_best = best;
            second = highest;
            best = option;
            highest = score;
        } else if (score > second) {
            next_best = option;
            second = score;
        }
    }
    if ((double){{name}}_uniform(search->state) < {{most_slips}} * weakness * weakness * (1.0 - 1.0 / root->legal_moves)) {
        best = next_best;
    }
    return {{NAME}}_FIRST_ACTION + best;
}

// Each has an option, or -1 to begin a match. Then come the next mover, checksums of its mask and observation, and scores.
static const double {{name}}_recorded[][4 + {{NAME}}_PLAYERS] = {
    {{moves}}
};

static inline const char *{{name}}_difference(const {{name}}_rules *rules, const void *game, const double *recorded) {
    float obs[{{NAME}}_OBS_SIZE], mask[{{NAME}}_MASK_SIZE], scores[{{NAME}}_PLAYERS];
    if (rules->mover(game) != (int)recorded[1]) {
        return "mover";
    }
    rules->scores(game, scores);
    for (int i = 0; i < {{NAME}}_PLAYERS; i++) {
        if (fabs((double)scores[i] - recorded[4 + i]) > 1e-4 * (1.0 + fabs(recorded[4 + i]))) {
            return "scores";
        }
    }
    if (recorded[1] < 0.0) {
        return NULL;
    }
    {{name}}_read_position(rules, game, obs, mask);
    if ({{name}}_checksum(mask, {{NAME}}_MASK_SIZE) != recorded[2]) {
        return "legal";
    }
    return {{name}}_checksum(obs, {{NAME}}_OBS_SIZE) != recorded[3] ? "observation" : NULL;
}

// Returns NULL, or the name of the first function that differs, and leaves `spare` in the position where it does.
// `begin` starts a match. With dice, each move is tried until it turns out as recorded.
static inline const char *{{name}}_check_rules(
    const {{name}}_rules *rules, void (*begin)(void *game), void *game, void *spare
) {
    for (size_t row = 0; row < sizeof {{name}}_recorded / sizeof *{{name}}_recorded; row++) {
        int option = (int){{name}}_recorded[row][0];
        int tries = {{NAME}}_HAS_DICE || option < 0 ? 10000 : 1;
        const char *problem;
        do {
            if (option < 0) {
                begin(spare);
            } else {
                rules->copy(spare, game);
                rules->play(spare, {{NAME}}_FIRST_ACTION + option);
                if ({{name}}_difference(rules, game, {{name}}_recorded[row - 1])) {
                    return "copy";  // which shares something with the original
                }
            }
            problem = {{name}}_difference(rules, spare, {{name}}_recorded[row]);
        } while (problem && --tries > 0);
        if (problem) {
            return problem;
        }
        rules->copy(game, spare);
    }
    return NULL;
}
