Realization Empty_Realiz for Box_Template;
end Empty_Realiz;
