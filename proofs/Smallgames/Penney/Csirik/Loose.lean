import Smallgames.Penney.Shortfall

/-! # Csirik's theorem: a first choice that is not tight concedes two to one

With a coin the shifted reply `y :: w` has the shortfall `2 + S`, where `S` is the signed sum of the weights of the
borders, and the other has `1 - S`. So one of them is at most 0, unless `S` is 0 or -1. The three cases of
`tight_of_balanced` are the paper's, by the length `m` of the longest border. -/

namespace Penney

open List

variable {w : Word 2} {x y : Fin 2} {j m : Nat}

theorem exists_other_side (y : Fin 2) : ∃ x, x ≠ y ∧ ∀ z, z ≠ y → z = x := by
  revert y; decide

/-- The stem `w` starts `x y`, ends `y x` and has no border longer than one symbol. -/
structure Tight (w : Word 2) (x y : Fin 2) : Prop where
  sides : x ≠ y
  starts : [x, y] <+: w
  ends : [y, x] <:+ w
  longest : LongestBorder w 1

theorem isTightChoice_iff {A : Word 2} : IsTightChoice A ↔ ∃ w x y, A = w ++ [x] ∧ Tight w x y := by
  constructor
  · intro ⟨w, x, y, sides, split, starts, ends, borders⟩
    refine ⟨w, x, y, split, sides, starts, ends, starts.length_le, ?_, fun j _ _ border => ?_⟩
    · obtain ⟨rest, rfl⟩ := starts
      exact (suffix_cons y [x]).trans ends
    · have := (borders _ (take_prefix ..) border).imp_left (congrArg length)
      rw [length_take] at this; omega
  · intro ⟨w, x, y, split, tight⟩
    refine ⟨w, x, y, tight.sides, split, tight.starts, tight.ends, fun u starts ends => ?_⟩
    have := tight.longest.longest u.length
    rw [Border, ← prefix_iff_eq_take.1 starts] at this
    by_cases u.length < w.length
    · exact .inr (Nat.not_lt.1 fun long => this long ‹_› ends)
    · exact .inl (starts.eq_of_length_le (by omega))

theorem signedWeight_coin (border : Border w j) : signedWeight w x y j =
    if Before w x j then (if After w y j then 2 * 2 ^ j else 2 ^ j)
    else -(if After w y j then 2 * 2 ^ j else 2 ^ j) := by
  rw [signedWeight, if_pos border]; split <;> simp

theorem shorter_borders_coin (w : Word 2) (y : Fin 2) (m : Nat) :
    2 - 2 * 2 ^ m ≤ sumBelow m (signedWeight w y y) ∧ sumBelow m (signedWeight w y y) ≤ 2 * 2 ^ m - 2 := by
  induction m with
  | zero => simp [sumBelow]
  | succ m ih =>
    have : (0 : Int) < 2 ^ m := Int.pow_pos (by decide)
    rw [sumBelow, Int.pow_succ]
    by_cases border : Border w m
    · rw [signedWeight_coin border]; omega
    · rw [signedWeight, if_neg border]; omega

/-- Borders of neighbouring lengths are runs. -/
theorem run_of_neighbouring_borders (short : m < w.length) (shorter : Border w m) (longer : Border w (m + 1)) :
    ∃ x, w.take (m + 1) = replicate (m + 1) x := by
  obtain ⟨x, before⟩ := shorter.exists_before short
  have shift := (suffix_of_suffix_length_le before longer (by simp; omega)).eq_of_length (by simp; omega)
  obtain ⟨same, run⟩ := isRun_of_shift (shift.trans (take_succ_eq_append_getElem short))
  rw [IsRun, length_take_of_le (by omega), ← same] at run
  exact ⟨x, by rw [← shift, run, replicate_succ]⟩

/-- Within a border that is a run of `x`, every shorter run is a border, with `x` before and after it. -/
theorem signedWeight_in_run (border : Border w m) (run : w.take m = replicate m x) (less : j < m) :
    signedWeight w y y j = if y = x then 2 * 2 ^ j else -2 ^ j := by
  have start : w.take j = replicate j x := by
    simpa [take_take, Nat.min_eq_left (Nat.le_of_lt less)] using congrArg (take j) run
  have before : Before w x j := by
    refine IsSuffix.trans ?_ border
    rw [start, run, ← replicate_succ, suffix_replicate_iff]; simpa using Nat.succ_le_of_lt less
  have after : w[j]? = some x := by rw [← getElem?_take_of_lt less, run, getElem?_replicate_of_lt less]
  rw [signedWeight_coin before.border]
  by_cases same : y = x
  · subst same; rw [if_pos before, if_pos after, if_pos rfl]
  · rw [if_neg fun h => same (Before.unique h before), if_neg (by simpa [After, after] using Ne.symm same), if_neg same]

theorem sumBelow_in_run (border : Border w m) (run : w.take m = replicate m x) (le : j ≤ m) :
    sumBelow j (signedWeight w y y) = if y = x then 2 * 2 ^ j - 2 else 1 - 2 ^ j := by
  induction j with
  | zero => simp [sumBelow]
  | succ j ih => rw [sumBelow, ih (by omega), signedWeight_in_run border run le, Int.pow_succ]; split <;> omega

theorem tight_of_border_one (h : LongestBorder w 1) (start : w.take 1 = [y]) (before : ¬ Before w y 1)
    (after : ¬ After w y 1) : ∃ x, Tight w y x := by
  obtain ⟨x, other, only⟩ := exists_other_side y
  obtain ⟨z, ends⟩ := h.border.exists_before h.short
  have last : z = x := only z fun same => before (same ▸ ends)
  have second : w[1]'h.short = x := only _ fun same => after (same ▸ getElem?_eq_getElem h.short)
  have starts := take_prefix 2 w
  rw [take_succ_eq_append_getElem h.short, start, second] at starts
  rw [Before, start, last] at ends
  exact ⟨x, other.symm, starts, ends, h⟩

/-- If `S` is 0 or -1, the stem is tight. -/
theorem tight_of_balanced (long : 2 ≤ w.length) (low : -1 ≤ sumBelow w.length (signedWeight w y y))
    (high : sumBelow w.length (signedWeight w y y) ≤ 0) : ∃ x, Tight w y x := by
  obtain ⟨m, h⟩ := exists_longestBorder (w := w) (by omega)
  rw [h.sum, signedWeight_coin h.border] at low high
  cases m with
  | zero =>
    -- The ends of the stem differ, so `y` is one of them.
    have neither : ¬ Before w y 0 ∧ ¬ After w y 0 := by simp only [sumBelow] at low high; grind
    obtain ⟨x, -, only⟩ := exists_other_side y
    obtain ⟨z, ends⟩ := h.border.exists_before h.short
    have last : z = x := only z fun same => neither.1 (same ▸ ends)
    have first : w[0] = x := only _ fun same => neither.2 (same ▸ getElem?_eq_getElem h.short)
    have border : Border w 1 := by rwa [Border, take_succ_eq_append_getElem h.short, first, ← last]
    exact absurd border (h.longest 1 (by decide) long)
  | succ m =>
    have : (0 : Int) < 2 ^ m := Int.pow_pos (by decide)
    rw [Int.pow_succ] at low high
    by_cases neighbour : Border w m
    · obtain ⟨x, run⟩ := run_of_neighbouring_borders (Nat.lt_of_succ_lt h.short) neighbour h.border
      rw [sumBelow_in_run h.border run (Nat.le_refl _), Int.pow_succ] at low high
      have ⟨same, before, after, one⟩ : y = x ∧ ¬ Before w y (m + 1) ∧ ¬ After w y (m + 1) ∧ (2 : Int) ^ m = 1 := by
        generalize (2 : Int) ^ m = power at *
        by_cases y = x <;> by_cases Before w y (m + 1) <;> by_cases After w y (m + 1) <;> grind
      cases m with
      | zero => exact tight_of_border_one h (same ▸ run) before after
      | succ m => omega
    · -- The longest border outweighs all the others.
      have := shorter_borders_coin w y m
      rw [sumBelow, signedWeight, if_neg neighbour] at low high
      omega

/-- A first choice that is not tight has a reply with odds of at least `2 : 1`. -/
theorem two_to_one (long : 2 ≤ w.length) (loose : ¬ IsTightChoice (w ++ [y])) :
    ∃ B, IsReply (w ++ [y]) B ∧ 2 / 3 ≤ winChance (fair 2) (w ++ [y]) B := by
  suffices ∃ x, IsReply (w ++ [y]) (x :: w) ∧ shortfall (w ++ [y]) (x :: w) ≤ 0 by
    obtain ⟨x, reply, good⟩ := this
    exact ⟨_, reply, by have := reply.le_winChance_of_shortfall (by decide) good; grind⟩
  obtain ⟨x, other, -⟩ := exists_other_side y
  by_cases run : IsRun w y
  · exact ⟨x, isReply_shifted (.inl other), run.shortfall_nonpos (by omega) other⟩
  have total : shortfall (w ++ [y]) (x :: w) + shortfall (w ++ [y]) (y :: w) = 3 := by
    rw [← Rat.intCast_inj, Rat.intCast_add, ← sum_coin (fun x => shortfall (w ++ [y]) (x :: w)) other,
      sum_shortfall run]
    decide +kernel
  have own := shortfall_eq (isReply_shifted (x := y) (.inr run))
  rw [if_pos rfl] at own
  by_cases shortfall (w ++ [y]) (y :: w) ≤ 0
  · exact ⟨y, isReply_shifted (.inr run), ‹_›⟩
  refine ⟨x, isReply_shifted (.inr run), Int.not_lt.1 fun _ => loose ?_⟩
  obtain ⟨x, tight⟩ := tight_of_balanced (w := w) (y := y) long (by omega) (by omega)
  exact isTightChoice_iff.2 ⟨w, y, x, rfl, tight⟩

end Penney
