import Smallgames.Penney.Overlaps

/-! # The shortfalls of the shifted replies

With a fair die, the shortfall `q D - (q - 1) N` of a reply says how far it falls short of the odds `q : (q - 1)`.
This file has the paper's two equations: the shortfalls of the shifted replies add up to `2 q - 1`
(`sum_shortfall`), and each is a signed sum of the weights of the stem's borders (`shortfall_eq`).
In that sum the longest border nearly outweighs all the others (`shorter_borders`). -/

namespace Penney

open List

variable {q j m : Nat} {A B w : Word q} {x y : Fin q}

def shortfall (A B : Word q) : Int :=
  q * (overlaps B B - overlaps B A) - (q - 1) * (overlaps A A - overlaps A B)

theorem shortfall_cast (faces : 0 < q) :
    (shortfall A B : Rat) = q * D (fair q) A B - (q - 1) * N (fair q) A B := by
  simp [shortfall, N_fair faces, D_fair faces, Rat.intCast_natCast]

/-- A reply without a shortfall has odds of at least `q : (q - 1)`. -/
theorem IsReply.le_winChance_of_shortfall (reply : IsReply A B) (faces : 0 < q) (h : shortfall A B ≤ 0) :
    q / (q + (q - 1)) ≤ winChance (fair q) A B := by
  have : ((1 : Nat) : Rat) ≤ q := Rat.natCast_le_natCast.2 faces
  have := Rat.intCast_nonpos.2 h
  rw [shortfall_cast faces] at this
  rw [reply.le_winChance (fair_isDie faces)] <;> grind

theorem sum_shortfall (mixed : ¬ IsRun w y) : (sum fun x => shortfall (w ++ [y]) (x :: w)) = 2 * q - 1 := by
  have die := fair_isDie y.pos
  have average (f : Fin q → Rat) : sum f = q * mean (fair q) f := by
    simp only [mean, fair, sum_mul]
    have := die.faces_pos
    grind
  simp only [average, shortfall_cast y.pos, mean_sub, mean_mul, shifted_mean_N die, shifted_mean_D die mixed]
  have empty := faces_mul_worth y.pos []
  have stem := faces_mul_worth y.pos w
  have whole := faces_mul_worth y.pos (w ++ [y])
  simp only [length_append, length_singleton, length_nil, Rat.pow_zero, Rat.pow_succ] at empty whole
  generalize (q : Rat) ^ w.length = power at stem whole
  grind

/-- The paper's `s j * g j`, or 0 if `w` has no border of length `j`. -/
def signedWeight (w : Word q) (x y : Fin q) (j : Nat) : Int :=
  let sign : Int := if Before w x j then q - 1 else -1
  let weight : Int := if After w y j then q * q ^ j else q ^ j
  if Border w j then sign * weight else 0

theorem shortfall_eq (reply : IsReply (w ++ [y]) (x :: w)) : shortfall (w ++ [y]) (x :: w)
    = 1 + (if x = y then (q : Int) - 1 else 0) + sumBelow w.length (signedWeight w x y) := by
  have each (j : Nat) : signedWeight w x y j =
      q * (if Before w x j then (q : Int) ^ j else 0) - (if Border w j then (q : Int) ^ j else 0)
        - (q - 1) * ((if Border w j ∧ After w y j then (q : Int) ^ j else 0)
          - if Before w x j ∧ After w y j then (q : Int) ^ (j + 1) else 0) := by
    have := Before.border (w := w) (x := x) (j := j)
    rw [signedWeight, Int.pow_succ']
    generalize (q : Int) ^ j = power
    by_cases border : Border w j <;> by_cases before : Before w x j <;> by_cases after : After w y j <;>
      simp only [border, before, after, if_true, if_false, and_false] <;> grind
  rw [shortfall, Int.mul_sub, overlaps_shifted_first reply, overlaps_first_first, overlaps_first_shifted,
    overlaps_shifted_shifted, funext each]
  simp only [sumBelow_sub, sumBelow_mul]
  generalize (q : Int) ^ w.length = power
  split <;> grind

/-- `m` is the length of the longest border of `w`. -/
structure LongestBorder (w : Word q) (m : Nat) : Prop where
  short : m < w.length
  border : Border w m
  longest : ∀ j, m < j → j < w.length → ¬ Border w j

theorem exists_longestBorder (nonempty : 0 < w.length) : ∃ m, LongestBorder w m := by
  suffices ∀ n, ∃ m ≤ n, Border w m ∧ ∀ j, m < j → j ≤ n → ¬ Border w j by
    obtain ⟨m, _, border, longest⟩ := this (w.length - 1)
    exact ⟨m, by omega, border, fun j more _ => longest j more (by omega)⟩
  intro n
  induction n with
  | zero => exact ⟨0, Nat.le_refl _, nil_suffix, by omega⟩
  | succ n ih =>
    by_cases h : Border w (n + 1)
    · exact ⟨n + 1, Nat.le_refl _, h, by omega⟩
    · obtain ⟨m, _, border, longest⟩ := ih
      exact ⟨m, by omega, border, fun j more _ => if last : j = n + 1 then last ▸ h else longest j more (by omega)⟩

theorem LongestBorder.sum (h : LongestBorder w m) :
    sumBelow w.length (signedWeight w x y) = sumBelow m (signedWeight w x y) + signedWeight w x y m :=
  sumBelow_of_vanishing h.short fun j more short => if_neg (h.longest j more short)

/-- A border of length `j` weighs from `q ^ j` to `q ^ (j + 1)`. -/
theorem signedWeight_of_not_before (border : Border w j) (h : ¬ Before w x j) :
    -(q * q ^ j) ≤ signedWeight w x y j ∧ signedWeight w x y j ≤ -q ^ j := by
  have : (q : Int) ^ j ≤ q * q ^ j := mod_cast Nat.le_mul_of_pos_left _ x.pos
  rw [signedWeight, if_pos border, if_neg h]; omega

theorem signedWeight_of_before (h : Before w x j) : (q - 1) * q ^ j ≤ signedWeight w x y j := by
  have : (q : Int) ^ j ≤ q * q ^ j := mod_cast Nat.le_mul_of_pos_left _ x.pos
  have := x.pos
  rw [signedWeight, if_pos h.border, if_pos h]
  exact Int.mul_le_mul_of_nonneg_left (by omega) (by omega)

theorem le_signedWeight (w : Word q) (x y : Fin q) (j : Nat) : -(q * q ^ j) ≤ signedWeight w x y j := by
  have := x.pos
  have : (0 : Int) ≤ q * q ^ j := mod_cast Nat.zero_le _
  by_cases before : Before w x j
  · have : (0 : Int) ≤ (q - 1) * q ^ j := Int.mul_nonneg (by omega) (Int.pow_nonneg (by omega))
    have := signedWeight_of_before (y := y) before
    omega
  by_cases border : Border w j
  · exact (signedWeight_of_not_before border before).1
  · rw [signedWeight, if_neg border]; omega

/-- The borders shorter than `m + 1` take away at most `q + … + q ^ (m + 1)`, so at most `2 q ^ (m + 1) - q`. -/
theorem shorter_borders (faces : 2 ≤ q) (w : Word q) (x y : Fin q) (m : Nat) :
    q - 2 * q ^ (m + 1) ≤ sumBelow (m + 1) (signedWeight w x y) := by
  induction m with
  | zero => have := le_signedWeight w x y 0; simp [sumBelow, Int.pow_succ] at *; omega
  | succ m ih =>
    have := le_signedWeight w x y (m + 1)
    have : 2 * (q : Int) ^ (m + 1) ≤ q * q ^ (m + 1) := mod_cast Nat.mul_le_mul_right _ faces
    rw [sumBelow, Int.pow_succ' _ (m + 1)]; omega

/-- A shifted reply has no shortfall if its first symbol is not `y` and comes before no border. -/
theorem shortfall_nonpos (nonempty : 0 < w.length) (other : x ≠ y) (never : ∀ j < w.length, ¬ Before w x j) :
    shortfall (w ++ [y]) (x :: w) ≤ 0 := by
  obtain ⟨m, h⟩ := exists_longestBorder nonempty
  have pos (j : Nat) : (0 : Int) < q ^ j := mod_cast Nat.pow_pos x.pos
  have shorter : sumBelow m (signedWeight w x y) ≤ sumBelow m fun _ => 0 := sumBelow_le_sumBelow fun j hj => by
    by_cases border : Border w j
    · have := signedWeight_of_not_before (y := y) border (never j (Nat.lt_trans hj h.short))
      have := pos j
      omega
    · exact Int.le_of_eq (if_neg border)
  have := signedWeight_of_not_before (y := y) h.border (never m h.short)
  have := pos m
  rw [sumBelow_zero] at shorter
  rw [shortfall_eq (isReply_shifted (.inl other)), if_neg other, h.sum]; omega

/-- Against a run, any other symbol followed by the stem has no shortfall. -/
theorem IsRun.shortfall_nonpos (run : IsRun w y) (nonempty : 0 < w.length) (other : x ≠ y) :
    shortfall (w ++ [y]) (x :: w) ≤ 0 :=
  Penney.shortfall_nonpos nonempty other fun _ _ before =>
    other (eq_of_mem_replicate (run ▸ before.mem mem_cons_self))

end Penney
