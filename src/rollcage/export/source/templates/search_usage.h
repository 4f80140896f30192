// This policy is strong only when it searches, and {{name}}_act is its network alone. Fill in a {{name}}_rules, and:
//
//     static {{name}}_search search;
//     {{name}}_start_search(&search, &state, &rules, &game, &spare);  // at the state's level
//     int move = {{name}}_searched_action(&search, {{NAME}}_DETERMINISTIC);
//
// `game` is your own type, and must stay as it is until the search ends. `spare` is another, which it plays in.
// To spread a search over frames, call {{name}}_advance_search(&search, 20) until that returns true.
//
// {{name}}_check_rules plays recorded matches of the game that was trained on, and says where yours first differs.
//