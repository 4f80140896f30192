"""What has changed since an earlier playtest."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from rollcage.envs.routes import JointActions
from rollcage.errors import InputError
from rollcage.playtesting.claims import Claim, check
from rollcage.playtesting.exploration import Exploration
from rollcage.playtesting.replaying import claim_in
from rollcage.playtesting.results import Bug, Changes, LevelResult, Playtest, read_results
from rollcage.playtesting.tester import Tester
from rollcage.runs.replays import FOLDER, Replay

_NOTABLE = 1.5  # times the difficulty; two playtests of one game differ by less


@dataclass
class Earlier:
    """An earlier playtest, and what its replays show now."""

    results: Playtest
    replays: dict[str, Replay]  # by path
    shown: dict[str, Claim | None] = field(default_factory=dict)  # of those that this game could play

    @classmethod
    def read(cls, folder: Path) -> "Earlier":
        results = read_results(folder)
        names = [bug.replay for bug in results.bugs if bug.replay]
        return cls(results, {name: Replay.read(folder / FOLDER / Path(name).name) for name in names})

    def try_first(self, exploration: Exploration) -> list[Claim]:
        """Returns the bugs that are still there. Exploring then starts from the earlier wins, and from the mended."""
        crew = exploration.crew

        def try_one(tester: Tester, name: str) -> None:
            try:
                claim = claim_in(self.replays[name], crew.spec, name)
            except InputError:
                return
            if claim.searched:  # only as long a search could tell, so the exploring does
                exploration.start_from(claim.route)
                return
            tester.renew()
            self.shown[name] = check(tester, claim, is_thorough=True)
            if not self.shown[name]:
                exploration.start_from(claim.route)

        crew.each(try_one, self.replays)
        for level in self.results.levels.values():
            if level.win_seed is not None and (
                route := JointActions(crew.spec).route(level.win_seed, level.win_actions)
            ):
                exploration.start_from(route)
        return [claim for claim in self.shown.values() if claim]

    def compare(self, now: Playtest) -> Playtest:
        known = {bug.cause for bug in self.results.bugs} | {claim.cause for claim in self.shown.values() if claim}
        causes = {bug.cause for bug in now.bugs}
        gone = [bug for bug in self.results.bugs if bug.cause not in causes and not self.shown.get(bug.replay or "")]
        mended = [bug for bug in gone if bug.replay in self.shown or _is_won_now(bug, now)]
        changes = {name: _change(before, now.levels.get(name)) for name, before in self.results.levels.items()}
        changes |= {name: "new" for name in now.levels if name not in changes}
        levels = {name: change for name, change in changes.items() if change}
        bugs = [replace(bug, is_new=bug.cause not in known) for bug in now.bugs]
        return replace(now, bugs=bugs, changes=Changes(mended, [bug for bug in gone if bug not in mended], levels))


def _is_won_now(bug: Bug, now: Playtest) -> bool:
    return bug.kind == "unwinnable" and bug.level in now.levels and now.levels[bug.level or ""].won


def _change(before: LevelResult, now: LevelResult | None) -> str:
    if now is None:
        return "not reached"
    if before.won != now.won:
        return "won, which it wasn't" if now.won else "no longer won"
    if not (now.won and before.difficulty and now.difficulty):
        return ""
    ratio = now.difficulty / before.difficulty
    if 1 / _NOTABLE < ratio < _NOTABLE:
        return ""
    return f"{'harder' if ratio > 1 else 'easier'}: difficulty {before.difficulty:,.0f} is now {now.difficulty:,.0f}"
