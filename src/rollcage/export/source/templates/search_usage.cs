// This policy is strong only when it searches, and Act is its network alone. Give your game's class the interface
// {{name}}.IRules<Game>, and:
//
//     var search = new Rollcage.{{name}}.Search<Game>(policy, new Game());  // once; it plays in that spare game
//     search.Start(game);  // at the policy's level. Leave `game` as it is until the search ends.
//     int move = search.Action();
//
// To spread a search over frames, call search.Advance(20) until that returns true.
//
// CheckRules(() => new Game()) plays recorded matches of the game that was trained on. It returns where yours first
// differs, or "" if it doesn't.
//
