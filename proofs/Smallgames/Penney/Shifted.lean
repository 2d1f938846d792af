import Smallgames.Penney.Replies

/-! # The lemma on shifted replies

Write the first choice as `w ++ [y]`, a stem and a last symbol. Its shifted replies are the words `x :: w`.
Unless the first choice is a run, the means of their `N` and `D` depend only on its chance.

Two of the four leading numbers, `AA` and `BA`, do not depend on `x`. `mean_leading_cons` averages the other two. -/

namespace Penney

open List

variable {q : Nat} {p : Fin q → Rat} {w : Word q} {x y : Fin q}

/-- The first choice `w ++ [y]` repeats one symbol. -/
def IsRun (w : Word q) (y : Fin q) : Prop := w = replicate w.length y

/-- Only a run is unchanged by a shift of one place. -/
theorem isRun_of_shift (h : x :: w = w ++ [y]) : x = y ∧ IsRun w y := by
  induction w generalizing x with
  | nil => simpa [IsRun] using h
  | cons a w ih =>
    obtain ⟨rfl, rest⟩ := cons.inj h
    obtain ⟨rfl, run⟩ := ih rest
    exact ⟨rfl, congrArg (x :: ·) run⟩

theorem isReply_shifted (h : x ≠ y ∨ ¬ IsRun w y) : IsReply (w ++ [y]) (x :: w) :=
  ⟨by simp, fun same => h.elim (· (isRun_of_shift same).1) (· (isRun_of_shift same).2)⟩

theorem exists_stem {A : Word q} {n : Nat} (size : A.length = n + 1) : ∃ w y, w.length = n ∧ A = w ++ [y] := by
  cases A using concat_induction with
  | nil => simp at size
  | concat w y => exact ⟨w, y, by simpa using size, rfl⟩

theorem not_prefix_of_longer {u v : Word q} (h : v.length < u.length) : ¬ u <+: v :=
  fun starts => Nat.not_le.2 h starts.length_le

theorem not_suffix_of_longer {u v : Word q} (h : v.length < u.length) : ¬ u <:+ v :=
  fun ends => Nat.not_le.2 h ends.length_le

theorem leading_first_first : leading p (w ++ [y]) (w ++ [y]) = leading p (w ++ [y]) w + worth p (w ++ [y]) := by
  rw [leading_concat, if_pos suffix_rfl]

theorem leading_shifted_shifted : leading p (x :: w) (x :: w) = leading p w (x :: w) + worth p (x :: w) := by
  rw [leading_cons, if_pos prefix_rfl]

theorem leading_shifted_first (reply : IsReply (w ++ [y]) (x :: w)) :
    leading p (x :: w) (w ++ [y]) = leading p w w := by
  rw [leading_cons, if_neg (mt IsPrefix.isInfix reply.apart.2), leading_concat,
    if_neg (not_suffix_of_longer (by simp)), Rat.add_zero, Rat.add_zero]

/-- The first identity of the lemma, divided by `q`: the mean of `N` is `(1 / P(A) - 1) / q`. -/
theorem shifted_mean_N (die : IsDie p) (w : Word q) (y : Fin q) :
    (mean p fun x => N p (w ++ [y]) (x :: w)) = worth p (w ++ [y]) - worth p [] := by
  simp only [N, mean_sub, mean_const die, mean_leading_cons die, leading_first_first]
  rw [if_neg (not_prefix_of_longer (by simp))]; grind

/-- The second identity, divided by `q`: the mean of `D` is `((q - 1) / P(w) + 1) / q`. -/
theorem shifted_mean_D (die : IsDie p) (mixed : ¬ IsRun w y) :
    (mean p fun x => D p (w ++ [y]) (x :: w)) = (q - 1) * worth p w + worth p [] := by
  have whole : (mean p fun x => worth p (x :: w)) = q * worth p w := by
    simp only [mean, worth_cons die, sum_const]
  simp only [D, leading_shifted_first (isReply_shifted (.inr mixed)), leading_shifted_shifted, mean_sub, mean_add,
    mean_const die, mean_leading_cons die, whole]
  rw [if_pos prefix_rfl]; grind

end Penney
