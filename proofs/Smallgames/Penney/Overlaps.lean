import Smallgames.Penney.Shifted

/-! # Overlaps with a fair die

With equally likely symbols a leading number is a whole number, `overlaps`. For a first choice `w ++ [y]` and a
shifted reply `x :: w`, this file writes the paper's four lists of overlaps as sums over the borders of `w`. -/

namespace Penney

open List

/-- `f 0 + f 1 + … + f (n - 1)`. -/
def sumBelow : Nat → (Nat → Int) → Int
  | 0, _ => 0
  | n + 1, f => sumBelow n f + f n

section sumBelow

variable {m n : Nat} {f g : Nat → Int}

theorem sumBelow_le_sumBelow (h : ∀ j < n, f j ≤ g j) : sumBelow n f ≤ sumBelow n g := by
  induction n with
  | zero => exact Int.le_refl _
  | succ n ih => exact Int.add_le_add (ih fun j _ => h j (by omega)) (h n (by omega))

theorem sumBelow_congr (h : ∀ j < n, f j = g j) : sumBelow n f = sumBelow n g :=
  Int.le_antisymm (sumBelow_le_sumBelow fun j hj => Int.le_of_eq (h j hj))
    (sumBelow_le_sumBelow fun j hj => Int.le_of_eq (h j hj).symm)

theorem sumBelow_zero : (sumBelow n fun _ => 0) = 0 := by
  induction n <;> simp [sumBelow, *]

theorem sumBelow_sub : (sumBelow n fun j => f j - g j) = sumBelow n f - sumBelow n g := by
  induction n <;> simp only [sumBelow] <;> omega

theorem sumBelow_mul (c : Int) : (sumBelow n fun j => c * f j) = c * sumBelow n f := by
  induction n <;> simp [sumBelow, Int.mul_add, *]

theorem sumBelow_first : sumBelow (n + 1) f = f 0 + sumBelow n fun j => f (j + 1) := by
  induction n <;> simp only [sumBelow] at * <;> omega

theorem sumBelow_of_vanishing (le : m ≤ n) (h : ∀ j, m ≤ j → j < n → f j = 0) : sumBelow n f = sumBelow m f := by
  induction le with
  | refl => rfl
  | step le ih => rw [sumBelow, ih fun j hj _ => h j hj (by omega), h _ le (by omega), Int.add_zero]

end sumBelow

variable {q j : Nat} {A B w : Word q} {x y : Fin q}

theorem fair_isDie (faces : 0 < q) : IsDie (fair q) := by
  have pos : (0 : Rat) < q := Rat.natCast_pos.2 faces
  refine ⟨fun _ => by simpa [fair, Rat.div_def, Rat.inv_pos] using pos, ?_⟩
  unfold fair
  rw [sum_const, Rat.mul_comm, Rat.div_mul_cancel (Rat.ne_of_gt pos)]

theorem faces_mul_worth (faces : 0 < q) (u : Word q) : q * worth (fair q) u = q ^ u.length := by
  have nonzero : (q : Rat) ≠ 0 := Rat.ne_of_gt (Rat.natCast_pos.2 faces)
  induction u with
  | nil => simp [worth, Rat.div_def, Rat.mul_inv_cancel _ nonzero]
  | cons x u ih =>
    rw [length_cons, Rat.pow_succ, ← ih, ← worth_cons (fair_isDie faces) x u, fair]; grind

/-- The leading number with a fair die: an overlap of `i + 1` symbols counts `q ^ i`. -/
def overlaps (A B : Word q) : Int := sumBelow B.length fun i => if B.take (i + 1) <:+ A then q ^ i else 0

theorem overlaps_concat :
    overlaps A (B ++ [y]) = overlaps A B + if B ++ [y] <:+ A then (q : Int) ^ B.length else 0 := by
  rw [overlaps, length_append, length_singleton, sumBelow, take_of_length_le (i := B.length + 1) (by simp)]
  congr 1
  exact sumBelow_congr fun i hi => by rw [take_append_of_le_length hi]

theorem leading_fair (faces : 0 < q) (A B : Word q) : leading (fair q) A B = overlaps A B := by
  induction B using concat_induction with
  | nil => rfl
  | concat B y ih =>
    have : worth (fair q) (B ++ [y]) = q ^ B.length := by
      rw [← faces_mul_worth faces, ← worth_concat (fair_isDie faces) B y, fair]
      have := Rat.natCast_pos.2 faces
      grind
    rw [leading_concat, overlaps_concat, ih, this]
    split <;> simp [Rat.intCast_natCast, Rat.add_zero]

theorem N_fair (faces : 0 < q) : N (fair q) A B = (overlaps A A - overlaps A B : Int) := by
  simp only [N, leading_fair faces, Rat.intCast_sub]

theorem D_fair (faces : 0 < q) : D (fair q) A B = (overlaps B B - overlaps B A : Int) :=
  N_fair faces

theorem overlaps_nonneg (faces : 0 < q) (A B : Word q) : 0 ≤ overlaps A B :=
  Rat.intCast_nonneg.1 (leading_fair faces A B ▸ leading_nonneg (fair_isDie faces) A B)

/-- Every word overlaps itself in full. -/
theorem le_overlaps_self {n : Nat} (size : B.length = n + 1) : (q : Int) ^ n ≤ overlaps B B := by
  obtain ⟨w, y, rfl, rfl⟩ := exists_stem size
  have := overlaps_nonneg y.pos (w ++ [y]) w
  rw [overlaps_concat, if_pos suffix_rfl]; omega

/-- The first `j` symbols of `w` also end it. -/
abbrev Border (w : Word q) (j : Nat) : Prop := w.take j <:+ w

/-- `w` has a border of length `j`, and `x` comes before its copy at the end. -/
abbrev Before (w : Word q) (x : Fin q) (j : Nat) : Prop := x :: w.take j <:+ w

/-- `y` comes after the first `j` symbols of `w`. -/
abbrev After (w : Word q) (y : Fin q) (j : Nat) : Prop := w[j]? = some y

theorem Before.border (h : Before w x j) : Border w j := (suffix_cons ..).trans h

theorem Before.unique (hx : Before w x j) (hy : Before w y j) : x = y :=
  (cons.inj ((suffix_of_suffix_length_le hx hy (by simp)).eq_of_length (by simp))).1

theorem Border.exists_before (border : Border w j) (short : j < w.length) : ∃ x, Before w x j := by
  obtain ⟨front, split⟩ := border
  cases front using concat_induction with
  | nil => have := congrArg length split; simp at this; omega
  | concat front x => exact ⟨x, front, by simpa using split⟩

theorem append_take_succ_suffix (front : Word q) (short : j < w.length) :
    front ++ w.take (j + 1) <:+ w ++ [y] ↔ front ++ w.take j <:+ w ∧ After w y j := by
  rw [take_succ_eq_append_getElem short, ← append_assoc, concat_suffix_concat, After,
    getElem?_eq_getElem short, Option.some_inj]

/-- `AA`: the whole, and each border that `y` comes after. -/
theorem overlaps_first_first : overlaps (w ++ [y]) (w ++ [y])
    = q ^ w.length + sumBelow w.length fun j => if Border w j ∧ After w y j then q ^ j else 0 := by
  rw [overlaps_concat, if_pos suffix_rfl, Int.add_comm]
  congr 1
  exact sumBelow_congr fun j short => ite_cond_congr (propext (append_take_succ_suffix [] short))

/-- `AB`: the lone `y`, and each border that `x` comes before and `y` after. -/
theorem overlaps_first_shifted : overlaps (w ++ [y]) (x :: w) = (if x = y then 1 else 0)
    + sumBelow w.length fun j => if Before w x j ∧ After w y j then q ^ (j + 1) else 0 := by
  rw [overlaps, length_cons, sumBelow_first]
  congr 1
  · simp [singleton_suffix_append_singleton_iff]
  · exact sumBelow_congr fun j short => ite_cond_congr (propext (append_take_succ_suffix [x] short))

/-- `BB`: the whole, and each border that `x` comes before. -/
theorem overlaps_shifted_shifted : overlaps (x :: w) (x :: w)
    = q ^ w.length + sumBelow w.length fun j => if Before w x j then q ^ j else 0 := by
  rw [overlaps, length_cons, sumBelow, take_succ_cons, take_length, if_pos suffix_rfl, Int.add_comm]
  congr 1
  refine sumBelow_congr fun j short => ite_cond_congr (propext ?_)
  rw [take_succ_cons, suffix_cons_iff]
  exact or_iff_right fun same => by have := congrArg length same; simp at this; omega

/-- `BA`: the stem, and each border but the empty one. -/
theorem overlaps_shifted_first (reply : IsReply (w ++ [y]) (x :: w)) : q * overlaps (x :: w) (w ++ [y])
    = q ^ w.length - 1 + sumBelow w.length fun j => if Border w j then q ^ j else 0 := by
  have stem : overlaps (x :: w) (w ++ [y]) = overlaps w w := by
    rw [← Rat.intCast_inj, ← leading_fair x.pos, ← leading_fair x.pos, leading_shifted_first reply]
  have shift : q * overlaps w w = sumBelow w.length fun j => if Border w (j + 1) then q ^ (j + 1) else 0 := by
    rw [overlaps, ← sumBelow_mul]
    exact sumBelow_congr fun j _ => by split <;> simp [Int.pow_succ']
  have ends := sumBelow_first (n := w.length) (f := fun j => if Border w j then q ^ j else 0)
  rw [sumBelow, if_pos (by simp [Border]), if_pos (by simp [Border]), Int.pow_zero] at ends
  rw [stem, shift]; omega

end Penney
