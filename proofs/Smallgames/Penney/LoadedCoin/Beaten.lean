import Smallgames.Penney.LoadedCoin.Runs

/-! # The loaded coin: every first choice but the run of heads is beaten

Heads are at least as likely as tails. By the lemma on shifted replies, a first choice that ends in `y` is beaten
if twice its chance is below `1 - p y` (`beaten_of_rare`). That leaves only words that end in heads and have
one tail, when `p H ^ (k - 1) ≥ 1 / 2`. Each has a reply of its own (`beaten_of_inner_tail`, `beaten_of_first_tail`). -/

namespace Penney

open List

variable {p : Fin 2 → Rat} {A B w : Word 2} {x y : Fin 2}

/-- Some reply to `A` is more likely to win than not. -/
def Beaten (p : Fin 2 → Rat) (A : Word 2) : Prop := ∃ B, IsReply A B ∧ 1 / 2 < winChance p A B

theorem IsReply.beaten (reply : IsReply A B) (die : IsDie p) (odds : D p A B < N p A B) : Beaten p A := by
  have := (reply.lt_winChance (a := 1) (b := 1) die (by decide +kernel)).2 (by simpa using odds)
  exact ⟨B, reply, by grind⟩

theorem heads_ne_tails : H ≠ T := by decide

theorem heads_or_tails (x : Fin 2) : x = H ∨ x = T := by revert x; decide

theorem beaten_of_rare (die : IsDie p) (mixed : ¬ IsRun w y) (other : x ≠ y) (rare : 2 * (chance p w * p y) < p x) :
    Beaten p (w ++ [y]) := by
  refine Classical.byContradiction fun unbeaten => ?_
  have average := mean_le_mean (f := fun z => N p (w ++ [y]) (z :: w)) (g := fun z => D p (w ++ [y]) (z :: w)) die
    fun z => Rat.not_lt.1 fun odds => unbeaten ((isReply_shifted (.inr mixed)).beaten die odds)
  rw [shifted_mean_N die, shifted_mean_D die mixed, ← worth_concat die w y,
    worth_scale (u := w ++ [y]) (v := []) die (chance p w * p y) (by simp)] at average
  have : 2 * (chance p w * p y) + p y < 1 := by have := die.sides other; grind
  have := Rat.mul_lt_mul_of_pos_right this (worth_pos die (w ++ [y]))
  grind

theorem IsDie.lt_one (die : IsDie p) (x : Fin 2) : p x < 1 := by
  have := die.sides heads_ne_tails; have := die.1 H; have := die.1 T
  obtain rfl | rfl := heads_or_tails x <;> grind

theorem chance_le_of_sublist (die : IsDie p) (h : A <+ B) : chance p B ≤ chance p A := by
  induction h with
  | slnil => exact Rat.le_refl
  | @cons A B x _ ih =>
    refine Rat.le_trans ?_ ih
    simpa using Rat.mul_le_mul_of_nonneg_right (Rat.le_of_lt (die.lt_one x)) (Rat.le_of_lt (chance_pos die B))
  | cons_cons x _ ih => exact Rat.mul_le_mul_of_nonneg_left ih (Rat.le_of_lt (die.1 x))

/-- Two flips show one head and one tail with a chance of at most one half. -/
theorem IsDie.mixed_pair (die : IsDie p) : 2 * (p H * p T) ≤ 1 / 2 := by
  have := die.sides heads_ne_tails
  have square : 0 ≤ (p H - p T) ^ 2 := Lean.Grind.OrderedRing.sq_nonneg
  rw [show (p H - p T) ^ 2 = 1 - 4 * (p H * p T) by grind] at square
  grind

/-- If the stem is no more likely than two of the other side, the first choice is rare enough. -/
theorem beaten_of_pair (die : IsDie p) (mixed : ¬ IsRun w y) (other : x ≠ y) (rare : chance p w ≤ p x * p x) :
    Beaten p (w ++ [y]) := by
  have pair : 2 * (p x * p y) < 1 := by
    have := die.mixed_pair
    obtain rfl | rfl := heads_or_tails x <;> obtain rfl | rfl := heads_or_tails y <;> grind
  have := Rat.mul_lt_mul_of_pos_left pair (die.1 x)
  have := Rat.mul_le_mul_of_nonneg_right rare (Rat.le_of_lt (die.1 y))
  exact beaten_of_rare die mixed other (by grind)

/-- A word of heads with one tail inside is beaten by the run of heads. -/
theorem beaten_of_inner_tail (die : IsDie p) (i j : Nat) (likely : 1 / 2 ≤ p H ^ (i + 1) * p H ^ (j + 1)) :
    Beaten p (replicate (i + 1) H ++ T :: replicate j H ++ [H]) := by
  generalize hA : replicate (i + 1) H ++ T :: replicate j H ++ [H] = A
  generalize hB : replicate (j + 1 + (i + 2)) H = B
  have noTail : T ∉ B := by simp [← hB, heads_ne_tails.symm]
  have reply : IsReply A B := ⟨by simp [← hA, ← hB]; omega, fun same => noTail (by simp [same, ← hA])⟩
  -- `A` overlaps itself in full and in one head, and `B` overlaps it in one head at least.
  have AA : worth p [H] + worth p A ≤ leading p A A := by
    rw [← hA, leading_first_first, Rat.add_le_add_right]
    exact worth_le_leading die (suffix_append ..) (by simp [replicate_succ])
  have BA : worth p [H] ≤ leading p B A :=
    worth_le_leading die (by simp [← hB, suffix_replicate_iff]; omega) (by simp [← hA, replicate_succ])
  have AB : p T * leading p A B = worth p (replicate (j + 1) H) - worth p [] := by
    rw [← hA, append_assoc, cons_append, leading_after_foreign noTail, ← replicate_succ',
      leading_of_prefix (by simp [← hB, prefix_replicate_iff]), leading_run die heads_ne_tails.symm]
  have BB : p T * leading p B B = worth p B - worth p [] := hB ▸ leading_run die heads_ne_tails.symm _
  -- Every worth is a multiple of the worth of `B`.
  have chanceB : chance p B = p H ^ (j + 1) * p H ^ (i + 2) := by
    rw [← hB, ← replicate_append_replicate, chance_append, chance_replicate, chance_replicate]
  have last := worth_scale (u := B) (v := replicate (j + 1) H) die (p H ^ (i + 2))
    (by rw [chanceB, chance_replicate, Rat.mul_comm])
  have head := worth_scale (u := B) (v := [H]) die (p H ^ (i + 1) * p H ^ (j + 1))
    (by simp only [chanceB, chance_cons, chance_nil, Rat.pow_succ]; grind)
  have whole : p T * worth p A = p H * worth p B := by
    let heads := replicate (i + 1) H ++ replicate (j + 1) H
    rw [← worth_scale (v := heads) die, ← worth_scale (v := heads) die] <;>
      simp only [heads, chanceB, ← hA, chance_append, chance_cons, chance_nil, chance_replicate, Rat.pow_succ] <;> grind
  have empty : worth p [] = worth p [H] - p T * worth p [H] := by
    have := worth_cons die H []; have := die.sides heads_ne_tails; grind
  have margin : p H ^ (i + 2) + 1 < p H + 2 * (p H ^ (i + 1) * p H ^ (j + 1)) := by
    have : p H ^ (i + 2) ≤ p H * p H := by
      simpa using chance_le_of_sublist (A := [H, H]) (B := replicate (i + 2) H) die (by simp [replicate_succ])
    have := Rat.mul_lt_mul_of_pos_left (die.lt_one H) (die.1 H)
    grind
  have margin := Rat.mul_lt_mul_of_pos_right margin (worth_pos die B)
  have odds : p T * (leading p A B + leading p B B) < p T * (worth p A + worth p [H] + worth p [H]) := by
    simp only [Rat.mul_add, AB, BB, whole, empty]
    generalize p H ^ (i + 1) * p H ^ (j + 1) = a, p H ^ (i + 2) = b at last head margin
    rw [Rat.add_mul, Rat.add_mul, Rat.mul_assoc, ← last, ← head] at margin
    clear AA BA AB BB chanceB last head whole empty likely
    grind
  rw [Rat.mul_lt_mul_left (die.1 T)] at odds
  clear AB BB chanceB last head whole empty likely margin
  exact reply.beaten die (by unfold N D; grind)

theorem leading_heads_alternating (n : Nat) : leading p (replicate (n + 1) H) (H :: T :: w) = worth p [H] := by
  induction n with
  | zero => simp [leading_cons, Rat.zero_add]
  | succ n ih => rw [replicate_succ, leading_cons, ih, if_neg (by simp [replicate_succ, heads_ne_tails]), Rat.add_zero]

/-- `T H H … H` is beaten by `H T H … H`. -/
theorem beaten_of_first_tail (die : IsDie p) (n : Nat) (loaded : p T < 1 / 2) :
    Beaten p (T :: replicate (n + 2) H) := by
  have reply : IsReply (T :: replicate (n + 2) H) (H :: T :: replicate (n + 1) H) := by simp [IsReply, heads_ne_tails]
  have AA := worth_le_leading (x := T) (u := replicate (n + 2) H) die suffix_rfl prefix_rfl
  have BA := worth_le_leading (x := T) (u := replicate (n + 1) H) (B := T :: replicate (n + 2) H) die
    (suffix_cons H _) (by simp [prefix_replicate_iff])
  have lone (m : Nat) : leading p (T :: replicate (m + 1) H) (H :: T :: replicate (n + 1) H) = worth p [H] := by
    rw [leading_cons, leading_heads_alternating, if_neg (by simp [heads_ne_tails.symm]), Rat.add_zero]
  have whole := worth_scale (u := T :: replicate (n + 2) H) (v := H :: T :: replicate (n + 1) H) die 1
    (by simp only [replicate_succ, chance_cons]; grind)
  have head := worth_scale (u := T :: replicate (n + 1) H) (v := [H]) die (chance p (T :: replicate n H))
    (by simp only [replicate_succ, chance_cons, chance_nil]; grind)
  have rare : chance p (T :: replicate n H) < 1 / 2 :=
    Std.lt_of_le_of_lt (by simpa using chance_le_of_sublist (A := [T]) (B := T :: replicate n H) die (by simp)) loaded
  have margin := Rat.mul_lt_mul_of_pos_right rare (worth_pos die (T :: replicate (n + 1) H))
  rw [← head] at margin
  refine reply.beaten die ?_
  rw [N, D, leading_shifted_shifted (x := H), lone, lone, whole]
  clear head rare lone whole
  grind

theorem heads_of_no_tail (h : T ∉ w) : w = replicate w.length H :=
  eq_replicate_iff.2 ⟨rfl, fun x mem => (heads_or_tails x).resolve_right fun tail => h (tail ▸ mem)⟩

theorem beaten_of_one_tail (die : IsDie p) (i j : Nat) (long : 1 ≤ i + j) :
    Beaten p (replicate i H ++ T :: replicate j H ++ [H]) := by
  by_cases rare : p H ^ i * p H ^ (j + 1) < 1 / 2
  · refine beaten_of_rare die (fun run => ?_) heads_ne_tails.symm ?_
    · exact heads_ne_tails (eq_of_mem_replicate (run ▸ mem_append_right _ mem_cons_self)).symm
    · have := Rat.mul_lt_mul_of_pos_left rare (die.1 T)
      simp only [chance_append, chance_cons, chance_replicate, Rat.pow_succ] at this ⊢
      grind
  match i, j with
  | i + 1, j => exact beaten_of_inner_tail die i j (Rat.not_lt.1 rare)
  | 0, j + 1 =>
    have : p H ^ (j + 2) ≤ p H * p H := by
      simpa using chance_le_of_sublist (A := [H, H]) (B := replicate (j + 2) H) die (by simp [replicate_succ])
    have := Rat.mul_lt_mul_of_pos_left (die.lt_one H) (die.1 H)
    have := die.sides heads_ne_tails
    rw [Rat.pow_zero, Rat.one_mul] at rare
    simpa [replicate_succ'] using beaten_of_first_tail die j (by grind)

theorem beaten_of_last_tail (die : IsDie p) (loaded : p T ≤ p H) (long : 2 ≤ w.length) : Beaten p (w ++ [T]) := by
  have le_heads (x : Fin 2) : p x ≤ p H := by obtain rfl | rfl := heads_or_tails x; exact Rat.le_refl; exact loaded
  by_cases run : IsRun w T
  · rw [run, ← replicate_succ']
    refine ⟨_, isReply_run heads_ne_tails _, ?_⟩
    obtain ⟨n, size⟩ := Nat.exists_eq_add_of_le' long
    have : p T ^ (n + 2 + 1) ≤ p T * p T := by
      simpa using chance_le_of_sublist (A := [T, T]) (B := replicate (n + 3) T) die (by simp [replicate_succ])
    have := Rat.mul_lt_mul_of_pos_left (die.lt_one T) (die.1 T)
    have := die.sides heads_ne_tails
    rw [winChance_against_run die heads_ne_tails, size]; grind
  match w with
  | a :: b :: rest =>
    refine beaten_of_pair die run heads_ne_tails <| calc
      _ ≤ p a * p b := by simpa using chance_le_of_sublist (A := [a, b]) (B := a :: b :: rest) die (by simp)
      _ ≤ p a * p H := Rat.mul_le_mul_of_nonneg_left (le_heads b) (Rat.le_of_lt (die.1 a))
      _ ≤ p H * p H := Rat.mul_le_mul_of_nonneg_right (le_heads a) (Rat.le_of_lt (die.1 H))

/-- Every first choice of three flips or more, but the run of heads, concedes more than half. -/
theorem beaten_of_not_heads {n : Nat} (die : IsDie p) (loaded : p T ≤ p H) (size : A.length = n + 3)
    (other : A ≠ replicate (n + 3) H) : Beaten p A := by
  obtain ⟨w, y, stem, rfl⟩ := exists_stem size
  obtain rfl | rfl := (heads_or_tails y).symm
  · exact beaten_of_last_tail die loaded (by omega)
  have mixed : ¬ IsRun w H := fun run => other (by rw [run, stem, ← replicate_succ'])
  obtain ⟨u, v, rfl⟩ := append_of_mem (Classical.not_not.1 (mt heads_of_no_tail mixed))
  by_cases second : T ∈ u ∨ T ∈ v
  · have tails : [T, T] <+ u ++ T :: v := by
      obtain h | h := second
      · exact (singleton_sublist.2 h).append (singleton_sublist.2 mem_cons_self)
      · exact sublist_append_of_sublist_right ((singleton_sublist.2 h).cons_cons T)
    exact beaten_of_pair die mixed heads_ne_tails.symm (by simpa using chance_le_of_sublist die tails)
  · rw [heads_of_no_tail (not_or.1 second).1, heads_of_no_tail (not_or.1 second).2]
    exact beaten_of_one_tail die _ _ (by simp at stem; omega)

end Penney
