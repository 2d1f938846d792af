import Smallgames.Keepers.Cubic.Even
import Smallgames.Keepers.Outcome

/-! # The cubic periods

The takes `4 t + 2`, `4 t + 6` and `8 t + 8` are all even, so odd and even piles never meet, and each class plays
the halved game (`halved`).

* The odd piles have the least period `W = 6 t + 5` (`odd_period`, in `Cubic/Rows.lean`).
* The even piles have the least period `P = 2 t W + 2 t - 1` (`EvenPiles.period`, in `Cubic/Even.lean`).
* `W` and `P` are coprime, so the game's least period is `2 W P` (`interleaved_period`, in `Cubic/Periods.lean`). -/

namespace Keepers

variable {t n m : Nat}

abbrev cubicMove (t : Nat) := Move (· ∈ [4 * t + 2, 4 * t + 6, 8 * t + 8]) true

abbrev CubicLost (t n : Nat) : Prop := Outcome (cubicMove t) false n false

theorem cubicMove_iff : cubicMove t n m ↔
    (m + (4 * t + 2) = n ∨ m + (4 * t + 6) = n ∨ m + (8 * t + 8) = n) ∨ 0 < n ∧ n < 4 * t + 2 ∧ m = 0 := by
  simp only [Move, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left, forall_eq_or_imp,
    forall_eq, true_and]
  omega

theorem cubicLost_iff : CubicLost t n ↔ ∀ m, cubicMove t n m → ¬ CubicLost t m :=
  (Outcome.lost_iff (Move.lt (by simp))).trans (by simp [cubicMove, CubicLost])

theorem cubicLost_small (few : n < 4 * t + 2) : CubicLost t n ↔ n = 0 := by
  have empty : CubicLost t 0 := cubicLost_iff.2 fun m step => by rw [cubicMove_iff] at step; omega
  refine ⟨fun lost => Classical.byContradiction fun _ => ?_, (· ▸ empty)⟩
  exact cubicLost_iff.1 lost 0 (cubicMove_iff.2 (by omega)) empty

theorem halved (t : Nat) {parity : Nat} (bit : parity < 2) : Halved t fun n => CubicLost t (2 * n + parity) := by
  intro n large
  refine cubicLost_iff.trans ⟨fun all => ?_, fun ⟨first, second, third⟩ m step => ?_⟩
  · exact ⟨all _ (cubicMove_iff.2 (by omega)), fun _ => all _ (cubicMove_iff.2 (by omega)),
      fun _ => all _ (cubicMove_iff.2 (by omega))⟩
  · obtain (_ | _ | _) | _ := cubicMove_iff.1 step
    · exact (show 2 * (n - (2 * t + 1)) + parity = m by omega) ▸ first
    · exact (show 2 * (n - (2 * t + 3)) + parity = m by omega) ▸ second (by omega)
    · exact (show 2 * (n - (4 * t + 4)) + parity = m by omega) ▸ third (by omega)
    · omega

/-- By Euclid's algorithm: `P` leaves `2 t - 1` modulo `W`, and `W` leaves 8 modulo that odd number. -/
theorem periods_coprime (pos : 1 ≤ t) : Nat.Coprime (6 * t + 5) ((6 * t + 5) * (t + t) + (2 * t - 1)) := by
  have odd : Nat.Coprime 2 (2 * t - 1) := by
    rw [Nat.Coprime, Nat.gcd_rec, show (2 * t - 1) % 2 = 1 by omega]; rfl
  rw [Nat.Coprime, Nat.gcd_mul_left_add_right, show 6 * t + 5 = (2 * t - 1) * 3 + 2 ^ 3 by omega,
    Nat.gcd_mul_left_add_left]
  exact odd.pow_left 3

/-- **The cubic periods.** The wins and losses have the least period `144 t³ + 264 t² + 108 t - 10`. -/
theorem cubic : Cubic := by
  intro t pos lost d
  have even : EvenPiles t fun n => CubicLost t (2 * n) :=
    ⟨pos, halved t (parity := 0) (by decide), fun n _ => by rw [cubicLost_small (by omega)]; omega⟩
  have odd := odd_period pos (halved t (parity := 1) (by decide)) fun n _ => by
    rw [cubicLost_small (by omega)]; omega
  have product : d = 2 * ((6 * t + 5) * ((6 * t + 5) * (t + t) + (2 * t - 1))) := by
    obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le' pos
    refine Nat.sub_eq_of_eq_add ?_
    rw [show 2 * (s + 1) - 1 = 2 * s + 1 by omega]
    clear even odd; grind
  have := Nat.le_mul_of_pos_right (6 * t + 5) (m := t + t) (by omega)
  exact product ▸ interleaved_period (lost := lost) even.period odd (periods_coprime pos) (by omega)

end Keepers
