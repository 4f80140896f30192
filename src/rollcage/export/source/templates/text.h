// Puts UTF-8 text in the `size` places from obs[start] on. What doesn't fit is dropped.
static inline void {{name}}_set_text(float *obs, int start, int size, const char *text) {
    for (int i = start; i < start + size; i++) {
        obs[i] = *text ? (float)(unsigned char)*text++ : 0.0f;
    }
}
