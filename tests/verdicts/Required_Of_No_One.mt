-- No facility will ever prove this `requires`, so nothing may assume it.
Precis Required_Of_No_One; -- refuted: requires
    requires 1 = 2;
    Theorem Same: 1 = 2; -- refuted: theorem
end Required_Of_No_One;
