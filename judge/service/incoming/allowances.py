"""Limits on the letters that one sender causes for others, and what a mail's letters are for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from judge.game.letters.gathering.news import with_news_joined
from judge.game.letters.receipt import says_only_that_press_was_taken
from judge.game.model.game import Game
from judge.game.model.members import MASTER, OBSERVER, Message
from judge.game.model.ports import Effects, Post
from judge.game.model.prospects import Interest
from judge.game.model.refusal import Refusal
from judge.service.commit.postage import Occasion
from judge.service.commit.quota import SMALLEST_SHARED, cap_of
from judge.service.home.folder import Home
from judge.store.facts import Quota
from judge.views.answers import Receipt
from judge.views.public import Notice

_DAY = timedelta(days=1)
_RESERVED_RECEIPTS = 12  # a day, for one sender in one game; later ones go as other answers do
_GAMES_LOOKED_AT = 20


class Allowances:
    """For one attempt at one mail. Nothing is charged until `charge`."""

    def __init__(self, home: Home, sender: str, now: datetime) -> None:
        self._home, self._limits, self._tallies = home, home.config.limits, home.store.tallies
        self._sender, self._now = sender, now
        self._drawn: Counter[Quota] = Counter()

    def admit_press(self, game: Game, messages: Sequence[Message]) -> None:
        """Counts by the names addressed, and under each name apart, so it can show no secret."""
        drawn: Counter[Quota] = Counter()
        for message in messages:
            drawn.update(self._admitted(game, message))
        self._drawn.update(drawn)

    def _admitted(self, game: Game, message: Message) -> dict[Quota, int]:
        limits, address = self._limits, message.address
        letters = len(message.to) or len(game.seats) + 1
        if message.byline == OBSERVER:
            letters += len(game.observers) if not message.to or OBSERVER in message.to else 0
            own, shared = limits.observer_letters_per_day, limits.all_observer_letters_per_day
            quotas = {
                Quota("observer press", address, own, _DAY): "An observer's press",
                Quota(f"observer press in {game.name}", "", shared, _DAY): "All observers' press",
            }
        else:
            kind = f"press in {game.name} as {message.byline}"
            quotas = {Quota(kind, address, limits.member_letters_per_day, _DAY): "Your press"}
        for quota, whose in quotas.items():
            # A word to the GM costs one letter, and may be a call for help.
            slack = quota.most // 10 if message.to == (MASTER,) else 0
            if self._left(quota) + slack <= 0:
                raise Refusal(
                    f"It was not sent. {whose} may cause {quota.most} letters a day, and that limit"
                    f" is reached. Send it again after {game.when(quota.renewed(self._now))}."
                )
        return dict.fromkeys(quotas, letters)

    def admit_practice(self, under_way: int) -> None:
        most, cap = self._limits.practice_games, cap_of(self._home, self._now)
        if not most:
            raise Refusal("Practice is switched off on this judge. LIST shows its games.")
        if cap and cap.letters < SMALLEST_SHARED:
            raise Refusal("This judge may send too few letters a day to spare any for practice.")
        if under_way >= most:
            raise Refusal(
                f"This judge holds {most} practice games at most, and all are taken. Try again in"
                " a few days."
            )

    def with_notices_limited(self, effects: Effects) -> Effects:
        """Past the limit, the notices that a sender causes in a game wait for a later day."""
        if effects.records or not any(map(self._is_notice_to_others, effects.posts)):
            return effects
        most = self._limits.member_letters_per_day
        kind = f"notices in {effects.game.name}" if effects.game else "notices"
        quota, posts = Quota(kind, self._sender, most, _DAY), []
        for post in with_news_joined(effects.posts):  # notices that leave as one count as one
            if self._is_notice_to_others(post):
                days = -self._left(quota) // most
                self._drawn[quota] += sum(not reader.unsubscribe for reader in post.readers)
                if days >= 0:
                    posts.append(replace(post, not_before=quota.renewed(self._now) + days * _DAY))
                    continue
            posts.append(post)
        return replace(effects, posts=posts)

    def occasion(self, effects: Effects) -> Occasion:
        game, orders = effects.game, False
        if game and effects.ordered:
            quota = Quota(f"receipts in {game.name}", self._sender, _RESERVED_RECEIPTS, _DAY)
            orders = self._left(quota) > 0
            self._drawn[quota] += 1
        answers = [post.letter.body for post in effects.posts if post.answers_mail]
        receipts = [body for body in answers if isinstance(body, Receipt)]
        return Occasion(
            by_mail=True,
            by_guest=not orders and self._is_guest(effects),
            orders=orders,
            invited=frozenset(p.address for p in effects.prospects if p.kind is Interest.INVITED),
            clean_press=not effects.ordered and says_only_that_press_was_taken(receipts),
        )

    def charge(self) -> None:
        for quota, letters in self._drawn.items():
            self._tallies.add(quota, self._now, letters)

    def _left(self, quota: Quota) -> int:
        return self._tallies.left(quota, self._now) - self._drawn[quota]

    def _is_notice_to_others(self, post: Post) -> bool:
        is_notice = isinstance(post.letter.body, Notice) and not post.opens_phase
        return is_notice and any(reader.address != self._sender for reader in post.readers)

    def _is_guest(self, effects: Effects) -> bool:
        """Anybody can become an observer, so that counts for nothing."""
        address, config, lookup = (
            effects.signed_on or self._sender,
            self._home.config,
            self._home.lookup,
        )
        if effects.game and effects.signed_on:
            return _only_observes(effects.game, address)
        if address in (*config.masters, config.keeper):
            return False
        games = map(lookup.game, lookup.games_of(address)[:_GAMES_LOOKED_AT])
        return all(_only_observes(game, address) for game in games if game)


def _only_observes(game: Game, address: str) -> bool:
    roles = [member for member in game.members() if address in member.addresses]
    return bool(roles) and all(member in game.observers for member in roles)
