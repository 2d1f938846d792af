import Smallgames.Penney.Shortfall

/-! # A fair die of three faces or more

The second player has odds `q : (q - 1)` at every length from 2.

* No first choice concedes less (`exists_no_shortfall`). If the stem has a border that is not empty, the symbol
  before the longest has a shortfall above `q`. The shortfalls add up to `2 q - 1`, so another is at most 0.
* One face followed by a run of another concedes no more (`winChance_le_of_lone_face`), since a word can end in
  only one of its starts. -/

namespace Penney

open List

variable {q : Nat}

theorem exists_third_face (faces : 3 ≤ q) (y z : Fin q) : ∃ x, x ≠ y ∧ x ≠ z := by
  have : ∃ x < 3, x ≠ y.val ∧ x ≠ z.val := by
    simp only [Nat.exists_lt_succ_right, Nat.not_lt_zero, false_and, exists_false, false_or]; omega
  obtain ⟨x, _, hy, hz⟩ := this
  exact ⟨⟨x, by omega⟩, Fin.ne_of_val_ne hy, Fin.ne_of_val_ne hz⟩

theorem exists_no_shortfall (faces : 3 ≤ q) {w : Word q} (nonempty : 0 < w.length) (y : Fin q) :
    ∃ x, IsReply (w ++ [y]) (x :: w) ∧ shortfall (w ++ [y]) (x :: w) ≤ 0 := by
  obtain ⟨m, h⟩ := exists_longestBorder nonempty
  obtain ⟨z, before⟩ := h.border.exists_before h.short
  obtain ⟨x, hy, hz⟩ := exists_third_face faces y z
  by_cases run : IsRun w y
  · exact ⟨x, isReply_shifted (.inl hy), run.shortfall_nonpos nonempty hy⟩
  cases m with
  | zero =>
    refine ⟨x, isReply_shifted (.inl hy), shortfall_nonpos nonempty hy fun j short also => ?_⟩
    cases j with
    | zero => exact hz (also.unique before)
    | succ j => exact h.longest _ j.succ_pos short also.border
  | succ m =>
    have large : 1 + q ≤ shortfall (w ++ [y]) (z :: w) := by
      have := shorter_borders (by omega) w z y m
      have := signedWeight_of_before (y := y) before
      have : 2 * (q : Int) ^ (m + 1) ≤ (q - 1) * q ^ (m + 1) :=
        Int.mul_le_mul_of_nonneg_right (by omega) (Int.pow_nonneg (by omega))
      rw [shortfall_eq (isReply_shifted (.inr run)), h.sum]; omega
    refine Classical.byContradiction fun none => ?_
    have each (x : Fin q) : 1 + (if x = z then (q : Rat) else 0) ≤ shortfall (w ++ [y]) (x :: w) := by
      split
      · subst x; simpa [Rat.intCast_natCast] using Rat.intCast_le_intCast.2 large
      · have : 1 ≤ shortfall (w ++ [y]) (x :: w) := Int.not_le.1 fun h => none ⟨x, isReply_shifted (.inr run), h⟩
        simpa [Rat.add_zero] using Rat.intCast_le_intCast.2 this
    have total := sum_le_sum each
    rw [sum_shortfall run, sum_add, sum_const, sum_single] at total
    grind

/-- A word ends in at most one start of `a b b … b`, so the longest start bounds the leading number. -/
theorem overlaps_lone_face {a b : Fin q} (other : a ≠ b) (B : Word q) (n : Nat) :
    overlaps B (a :: replicate n b) ≤ q ^ n := by
  induction n with
  | zero => simp only [overlaps, length_cons, length_replicate, sumBelow]; split <;> simp
  | succ n ih =>
    rw [replicate_succ', ← cons_append, overlaps_concat, length_cons, length_replicate]
    split
    next ends =>
      have : overlaps B (a :: replicate n b) = 0 := by
        refine (sumBelow_congr fun i _ => if_neg fun also => ?_).trans sumBelow_zero
        have inRun : replicate (n + 1) b <:+ B := replicate_succ' ▸ (suffix_cons ..).trans ends
        have := suffix_of_suffix_length_le also inRun (by simp; omega)
        exact other (eq_of_mem_replicate (this.mem (by simp)))
      omega
    next =>
      have : (q : Int) ^ n ≤ q ^ (n + 1) := mod_cast Nat.pow_le_pow_right a.pos n.le_succ
      omega

theorem winChance_le_of_lone_face {a b : Fin q} (other : a ≠ b) {n : Nat} {B : Word q}
    (reply : IsReply (a :: replicate (n + 1) b) B) :
    winChance (fair q) (a :: replicate (n + 1) b) B ≤ q / (q + (q - 1)) := by
  have faces := a.pos
  have AA := overlaps_lone_face other (a :: replicate (n + 1) b) (n + 1)
  have AB := overlaps_nonneg faces (a :: replicate (n + 1) b) B
  have BB := le_overlaps_self (n := n + 1) (B := B) (by simpa using reply.1)
  have BA : overlaps B (a :: replicate (n + 1) b) ≤ q ^ n := by
    have whole := mt IsSuffix.isInfix reply.apart.1
    rw [replicate_succ', ← cons_append] at whole ⊢
    rw [overlaps_concat, if_neg whole, Int.add_zero]
    exact overlaps_lone_face other B n
  have short : 0 ≤ shortfall (a :: replicate (n + 1) b) B := Int.sub_nonneg.2 <| calc
    _ ≤ (q - 1 : Int) * q ^ (n + 1) := Int.mul_le_mul_of_nonneg_left (by omega) (by omega)
    _ = (q : Int) * (q ^ (n + 1) - q ^ n) := by grind
    _ ≤ _ := Int.mul_le_mul_of_nonneg_left (by omega) (by omega)
  have : ((1 : Nat) : Rat) ≤ q := Rat.natCast_le_natCast.2 faces
  have := shortfall_cast faces ▸ Rat.intCast_nonneg.2 short
  clear AA AB BB BA short
  rw [reply.winChance_le (fair_isDie faces)] <;> grind

/-- **The fair die.** With `q ≥ 3` faces and any length from 2, the second player wins with chance `q / (2 q - 1)`. -/
theorem fair_die : FairDie := by
  intro q k faces long
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_of_le' long
  rw [show 2 * (q : Rat) - 1 = q + (q - 1) by grind]
  refine value_of_bounds (A := ⟨0, by omega⟩ :: replicate (n + 1) ⟨1, by omega⟩) (fair_isDie (by omega)) (by simp)
    (fun B => winChance_le_of_lone_face (by simp)) fun A size => ?_
  obtain ⟨w, y, stem, rfl⟩ := exists_stem size
  obtain ⟨x, reply, good⟩ := exists_no_shortfall faces (w := w) (by omega) y
  exact ⟨_, reply, reply.le_winChance_of_shortfall y.pos good⟩

end Penney
