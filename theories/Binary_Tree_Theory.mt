-- Finite binary trees with a label at each node.
Precis Binary_Tree_Theory;
    Inductive Type Tree(T: SSet) is Empty_Tree | Node(Left: Tree(T), Root: T, Right: Tree(T));

    Inductive Definition Node_Count(t: Tree(T: SSet)): N is
        (i.) Node_Count(Empty_Tree) = 0;
        (ii.) Node_Count(Node(l, x, r)) = Node_Count(l) + 1 + Node_Count(r);
    Inductive Definition Height(t: Tree(T: SSet)): N is
        (i.) Height(Empty_Tree) = 0;
        (ii.) Height(Node(l, x, r)) = 1 + max(Height(l), Height(r));
    Inductive Definition Labels(t: Tree(T: SSet)): Set(T) is
        (i.) Labels(Empty_Tree) = Empty_Set;
        (ii.) Labels(Node(l, x, r)) = Labels(l) union {x} union Labels(r);
    Inductive Definition Mirror(t: Tree(T: SSet)): Tree(T) is
        (i.) Mirror(Empty_Tree) = Empty_Tree;
        (ii.) Mirror(Node(l, x, r)) = Node(Mirror(r), x, Mirror(l));

    Inductive Definition Pre_Order(t: Tree(T: SSet)): Str(T) is
        (i.) Pre_Order(Empty_Tree) = Empty_String;
        (ii.) Pre_Order(Node(l, x, r)) = <x> o Pre_Order(l) o Pre_Order(r);
    Inductive Definition In_Order(t: Tree(T: SSet)): Str(T) is
        (i.) In_Order(Empty_Tree) = Empty_String;
        (ii.) In_Order(Node(l, x, r)) = In_Order(l) o <x> o In_Order(r);
    Inductive Definition Post_Order(t: Tree(T: SSet)): Str(T) is
        (i.) Post_Order(Empty_Tree) = Empty_String;
        (ii.) Post_Order(Node(l, x, r)) = Post_Order(l) o Post_Order(r) o <x>;

    Inductive Definition Is_Balanced(t: Tree(T: SSet)): B is
        (i.) Is_Balanced(Empty_Tree) = true;
        (ii.) Is_Balanced(Node(l, x, r)) iff
            Is_Balanced(l) and Is_Balanced(r) and |Height(l) - Height(r)| <= 1;
    Definition Is_Search_Tree(f: (T: SSet) * T -> B, t: Tree(T)): B =
        Is_Conformal_With(f, In_Order(t));

    Theorem In_Order_Length: For all T: SSet, For all t: Tree(T), |In_Order(t)| = Node_Count(t);
    Theorem In_Order_Entries: For all T: SSet, For all t: Tree(T), Entries(In_Order(t)) = Labels(t);
    Theorem Pre_Order_Permutes:
        For all T: SSet, For all t: Tree(T), Is_Permutation(Pre_Order(t), In_Order(t));
    Theorem Post_Order_Permutes:
        For all T: SSet, For all t: Tree(T), Is_Permutation(Post_Order(t), In_Order(t));
    Theorem Height_Within_Count: For all T: SSet, For all t: Tree(T), Height(t) <= Node_Count(t);
    Theorem Count_Within_Height:
        For all T: SSet, For all t: Tree(T), Node_Count(t) < 2 ** Height(t);
    Theorem Mirror_Twice: For all T: SSet, For all t: Tree(T), Mirror(Mirror(t)) = t;
    Theorem Mirror_Keeps_Height: For all T: SSet, For all t: Tree(T), Height(Mirror(t)) = Height(t);
    Theorem Mirror_Reverses:
        For all T: SSet, For all t: Tree(T), In_Order(Mirror(t)) = Reverse(In_Order(t));
    Theorem Mirror_Swaps_Orders:
        For all T: SSet, For all t: Tree(T), Post_Order(Mirror(t)) = Reverse(Pre_Order(t));
    Theorem Rotation_Keeps_Order:
        For all T: SSet, For all a, b, c: Tree(T), For all x, y: T,
            In_Order(Node(Node(a, x, b), y, c)) = In_Order(Node(a, x, Node(b, y, c)));
end Binary_Tree_Theory;
