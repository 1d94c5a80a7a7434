"""How far a student's outputs are from its teacher's."""

import torch
from torch import Tensor
from torch.nn import functional

from .lessons import Lessons
from .network import Logits

FIGURES = "loss", "policy", "same move", "result", "lead error", "ownership"
# The points in one unit of a score or a lead.
POINTS = 20
# The global inputs that say that superko applies, and that territory counts.
SUPERKO, TERRITORY = 6, 9


def divergence(student: Tensor, teacher: Tensor) -> Tensor:
    """Kullback-Leibler, between logits along the second axis."""
    wanted = teacher.log_softmax(1)
    return (wanted.exp() * (wanted - student.log_softmax(1))).sum(1).mean()


def figures(student: Logits, lessons: Lessons) -> Tensor:
    """One for each of FIGURES."""
    teacher, illegal = lessons.labels(), ~lessons.legal()[..., None]
    own, wanted = (
        torch.cat([it.points[..., :2].masked_fill(illegal, -1e4), it.whole[:, None, :2]], 1)
        .transpose(1, 2)
        .flatten(0, 1)
        for it in (student, teacher)
    )
    policy = divergence(own, wanted)
    # At a higher temperature it also learns which unlikely moves are worth a look.
    soft_policy = divergence(own / 2.5, wanted / 2.5)
    same = (own[::2].argmax(1) == wanted[::2].argmax(1)).float().mean()

    cannot_cycle = lessons.globals_[:, SUPERKO] * (1 - lessons.globals_[:, TERRITORY])
    no_void = functional.pad(-1e4 * cannot_cycle[:, None], (2, 0))
    result = divergence(student.whole[:, 2:5] + no_void, teacher.whole[:, 2:5] + no_void)

    gaps = student.whole[:, 5:] - teacher.whole[:, 5:]
    score, deviation, lead, time, win_error, score_error = (
        (gaps.square() + 0.05**2).sqrt() - 0.05
    ).mean(0)
    doubts = 0.1 * deviation + 0.02 * time + 0.04 * win_error + 0.03 * score_error

    owners, wanted_owners = (2 * it.points[..., 2] for it in (student, teacher))
    entropy = functional.binary_cross_entropy_with_logits
    ownership = entropy(owners, wanted_owners.sigmoid()) - entropy(
        wanted_owners, wanted_owners.sigmoid()
    )

    loss = (
        policy
        + 1.5 * soft_policy
        + 2.5 * result
        + 2.0 * lead
        + 0.5 * score
        + doubts
        + 10 * ownership
    )
    return torch.stack([loss, policy, same, result, POINTS * gaps[:, 2].abs().mean(), ownership])
