// This policy is strong only when it searches, and act() is its network alone.
//
//     const action = new Search(policy, game, { level }).action();
//
//     const search = new Search(policy, game);  // or spread it over frames:
//     if (search.advance(20)) game.play(search.action());  // up to 20 positions now; true once it has finished
//
// `game` is your own rules, in the position to move from. It needs these methods:
//
//     copy()         another game in the same position, which shares no dice that are yet to be rolled
//     mover()        whose move it is, or -1 once the match is over: {{movers}}
//     observation()  what the mover sees, as below
//     legal()        the mask
//     play(action)   make a move
//     scores()       each agent's rewards so far, in a list
//
// checkRules(() => new Game()) plays recorded matches of the game that was trained on. It returns where yours first
// differs, or "" if it doesn't.
//