// In UTF-8. NULL if there is no such option.
static inline const char *{{name}}_action_name(int option) {
    static const char *const names[] = {
        {{names}}
    };
    return option >= 0 && (size_t)option < sizeof names / sizeof *names ? names[option] : NULL;
}
