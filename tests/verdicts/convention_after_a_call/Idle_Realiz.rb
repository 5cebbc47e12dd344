Realization Idle_Realiz(Operation Notify();) for Hook_Template;
end Idle_Realiz;
