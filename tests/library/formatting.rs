//! The formatter. In these texts `→` stands for a tab.

use unrealscript::Dialect::{Ue2, Ue3};
use unrealscript::{Code, FormatStyle, Levels, Parser};

use crate::{fixtures, parser, writing};

fn formatted_by(parser: &Parser, style: &FormatStyle, text: &str) -> String {
    let parsed = parser.file(text.replace('→', "\t"));
    let new = writing::check_formatting(&parsed, style, |source| parser.file(source))
        .unwrap_or_else(|fault| panic!("{fault}"));
    new.unwrap_or_else(|| panic!("{:?}", parsed.diagnostics())).replace('\t', "→")
}

/// The members of a class.
fn members(text: &str) -> String {
    formatted_by(&parser(Ue3), &FormatStyle::new(), &format!("class A;\n{text}"))
        ["class A;\n".len()..]
        .to_owned()
}

/// The lines of a function, without the tab that each then starts with.
fn code(text: &str) -> String {
    let new = members(&format!("function F()\n{{\n→{}\n}}", text.replace('\n', "\n→")));
    new["function F()\n{\n→".len()..new.len() - "\n}".len()].replace("\n→", "\n")
}

fn assert_each(format: fn(&str) -> String, cases: &[(&str, &str)]) {
    cases.iter().for_each(|(before, after)| assert_eq!(format(before), *after));
}

fn assert_stays(format: fn(&str) -> String, texts: &[&str]) {
    texts.iter().for_each(|text| assert_eq!(format(text), *text));
}

#[test]
fn each_fixture_keeps_its_tokens_and_tree_in_each_style_and_with_each_line_end() {
    let usual = FormatStyle::new();
    for fixture in fixtures::all() {
        let (parser, lines) =
            (parser(fixture.dialect), fixture.source.text().replace("\r\n", "\n"));
        for (style, end) in [
            (usual.clone(), "\n"),
            (usual.clone().spaces(2), "\r\n"),
            (usual.clone().tabs(8), "\r"),
        ] {
            let parsed = parser.file(lines.replace('\n', end));
            let new = writing::check_formatting(&parsed, &style, |source| parser.file(source))
                .unwrap_or_else(|fault| panic!("{}: {fault}", fixture.name));
            assert_eq!(new.is_none(), parsed.has_errors(), "{}", fixture.name);
        }
    }
}

#[test]
fn so_does_each_fixture_with_its_white_space_scrambled() {
    let (mut random, mut formatted) = (fastrand::Rng::with_seed(1), 0);
    for fixture in fixtures::all() {
        let parser = parser(fixture.dialect);
        for style in writing::styles() {
            let text =
                writing::scrambled(&parser.file(&fixture.source), |count| random.usize(..count));
            let new = writing::check_formatting(&parser.file(text.as_str()), &style, |source| {
                parser.file(source)
            });
            formatted +=
                usize::from(new.unwrap_or_else(|fault| panic!("{fault} in {text}")).is_some());
        }
    }
    assert!(formatted > 200, "{formatted}");
}

#[test]
fn spacing() {
    assert_each(
        code,
        &[
            ("if( N>1 )N=N+1 ;", "if (N > 1) N = N + 1;"),
            ("for(I=0;I<N;I ++){F ( A,,B [ I ] , );}", "for (I = 0; I < N; I++) { F(A,, B[I],); }"),
            (
                "for(;;)X=! A?- B:class 'C' . static . F( );",
                "for (;;) X = !A ? -B : class'C'.static.F();",
            ),
            (
                "switch(A){case(1) :return(B);default :goto('L');}",
                "switch (A) { case (1): return (B); default: goto('L'); }",
            ),
            (
                "do{}until(A dot(B)>0);X=new (self) class< K > (Y);//c",
                "do {} until (A dot (B) > 0); X = new(self) class<K>(Y); //c",
            ),
            (
                "S=\"a\"$B @ C$ D;V=vect( 0,0 ,1 )+vect(1,  2, 3);",
                "S = \"a\"$B @ C$D; V = vect(0,0,1) + vect(1, 2, 3);",
            ),
        ],
    );
    assert_each(
        members,
        &[
            ("var ( X,Y )array < class < K > >A,B [ 2 ];", "var(X, Y) array<class<K> > A, B[2];"),
            ("enum E{A,B};const C=-1;", "enum E { A, B }; const C = -1;"),
            ("defaultproperties   {  A = 1 }", "defaultproperties {  A = 1 }"),
        ],
    );
}

#[test]
fn nothing_is_joined_or_parted_that_would_then_read_otherwise() {
    assert_stays(
        code,
        &[
            "X = A - -1;",
            "X = - -A;",
            "X = 1 .X;",
            "X = 1.5e-2;",
            "X = A <- B;",
            "X = A$ -1;",
            "`log (A);",
            "X = `A(B) + Pre`{C}Post;",
        ],
    );
    assert_each(
        code,
        &[
            ("X=1 . X;", "X = 1 .X;"),
            ("X=A- -1;", "X = A - -1;"),
            ("X=A+++B;", "X = A++ + B;"),
            ("`define N 1\nX=A*-`N;", "`define N 1\nX = A * -`N;"),
        ],
    );
    assert_eq!(
        members("operator(24) bool <=> (int A,int B);\nconst C=1<=>2;"),
        "operator(24) bool <=> (int A, int B);\nconst C = 1 <=> 2;"
    );
}

#[test]
fn indentation() {
    let flat = "struct S\n{\nvar enum E\n{\nA,\n// last\n} V;\n};\nreplication\n{\nif (B)\nC,\nD;\n}\nstate T\n{\nfunction F()\n{\nif (A) {\nG();\n} else if (B)\nwhile (C)\nH();\nelse\n// why\nI();\ndo\nJ();\nuntil (D);\n}\nBegin:\nK();\n}\ndefaultproperties\n{\nBegin Object Name=O\nA=1\nEnd Object\n}";
    let nested = "struct S\n{\n→var enum E\n→{\n→→A,\n→→// last\n→} V;\n};\nreplication\n{\n→if (B)\n→→C,\n→→D;\n}\nstate T\n{\n→function F()\n→{\n→→if (A) {\n→→→G();\n→→} else if (B)\n→→→while (C)\n→→→→H();\n→→else\n→→→// why\n→→→I();\n→→do\n→→→J();\n→→until (D);\n→}\nBegin:\n→K();\n}\ndefaultproperties\n{\n→Begin Object Name=O\n→→A=1\n→End Object\n}";
    assert_eq!(members(flat), nested);
    let spaced =
        formatted_by(&parser(Ue3), &FormatStyle::new().spaces(3), &format!("class A;\n{nested}"));
    assert_eq!(spaced, format!("class A;\n{}", nested.replace('→', "   ")));
}

#[test]
fn where_epic_is_divided_the_author_decides() {
    assert_each(
        code,
        &[
            ("switch (A) { case 1:\nF();\n}", "switch (A) { case 1:\n→F();\n}"),
            (
                "switch (A)\n{\ncase 1:\nF();\n  case 2:\n{\nG();\n}\n}",
                "switch (A)\n{\ncase 1:\n→F();\ncase 2:\n{\n→G();\n}\n}",
            ),
            (
                "switch (A)\n{\n case 1:\n  F();\n  // falls\n // two\n case 2:\n}",
                "switch (A)\n{\n→case 1:\n→→F();\n→→// falls\n→// two\n→case 2:\n}",
            ),
        ],
    );
    assert_stays(
        code,
        &[
            "if (A)\n→F();\nelse\n→if (B)\n→→G();\n→else\n→→H();",
            "if (A)\n→F();\nelse\nif (B)\n→G();",
        ],
    );
    assert_stays(
        members,
        &[
            "function F()\n{\n//→Old();\n→Fresh();\n}",
            "state S\n{\nignores F;\n}",
            "state S\n{\n→ignores F;\n}",
        ],
    );
}

#[test]
fn a_continued_line_stays_under_its_token_or_a_level_in() {
    assert_each(
        code,
        &[
            ("X=Call( A,\n        B );", "X = Call(A,\n→→ B);"),
            ("if (A\n&& B)\nF();", "if (A\n→&& B)\n→F();"),
            ("Call(\n→→→A\n);", "Call(\n→→→A\n);"),
        ],
    );
}

#[test]
fn columns_stay_aligned() {
    assert_stays(
        members,
        &[
            "var int     Health;    // left\nvar float   Speed;     // now,\n→→→→→   // and so on\n\n/** Doc. */\nvar string  Title;     // shown",
            "var()→int→→A;\nvar→→float→B;",
            "function int Abs   (int A);\nfunction int Square(int A);",
        ],
    );
    assert_each(
        code,
        &[
            ("A   =1;\nLong=F( 2 );", "A    = 1;\nLong = F(2);"),
            ("F( 1 );   // a\nG(1,2,3); // b", "F(1);       // a\nG(1, 2, 3); // b"),
            ("F(  0,  97);\nF(256, 100);", "F(  0,  97);\nF(256, 100);"),
            ("A   =   1;    // alone", "A = 1; // alone"),
        ],
    );
}

#[test]
fn tokens_of_other_sorts_line_up_only_by_chance() {
    assert_each(
        members,
        &[
            (
                "var() config   int     A;\nvar array<class<Actor> >  C;",
                "var() config int A;\nvar array<class<Actor> > C;",
            ),
            ("var int  X;\nfunction F();", "var int X;\nfunction F();"),
        ],
    );
}

#[test]
fn a_column_that_falls_apart_leaves_no_padding_for_a_second_run() {
    let natives = "static final function→float Acos  ( float
   A );
native(191) static final function→float →Exp   ( float A );
native(192) static final function
   float Loge  ( float     A );
native(193) static // a
 →native(245) static final function→float FMax  ( float
   A,
float  B );
→function float Ease(float A, float B,
   float
Alpha);";
    let new =
        formatted_by(&parser(Ue3), &FormatStyle::new().tabs(2), &format!("class A;\n{natives}"));
    assert!(
        new.contains("\nstatic final function float Acos(float\n→ A);\nnative(191) static"),
        "{new}"
    );
}

#[test]
fn blank_lines_and_line_ends() {
    let format = |text| formatted_by(&parser(Ue2), &FormatStyle::new(), text);
    assert_eq!(
        format("\n\n  class A; \r\n \r\n\r\n\r\nvar int B; // c →\n\n\n"),
        "class A;\r\n\r\nvar int B; // c\n"
    );
    assert_eq!(format("class A; \r\r\n\r\r\n\r\r\nvar int B; "), "class A;\r\r\n\r\r\nvar int B;");
    assert_eq!(format("class  A;\x0C\n\x1A"), "class A;\x0C\n\x1A");
}

#[test]
fn a_blank_after_a_last_backslash_stays() {
    assert_stays(
        members,
        &[
            "defaultproperties\n{\n→Path=Maps\\ \n→A=1\n→B=2 // C:\\→\n}",
            "var int A; // \\ \nvar int B;",
        ],
    );
}

#[test]
fn a_file_that_is_indented_with_spaces_can_keep_them() {
    let own = FormatStyle::new().keep_spaces(true).keep_width(true);
    let text = |[first, second, third]: [&str; 3], default: &str| {
        format!(
            "class A;\nfunction F()\n{{\n{first}if (B)\n{second}G();\n{third}H();\n}}\n\
             defaultproperties\n{{\n{default}A=1\n{default}B=1\n{default}C=1\n{default}D=1\n}}"
        )
    };
    let (two, tabs) = (text(["  ", "    ", "  "], "  "), text(["→", "→→", "→"], "→"));
    for (style, before, after) in [
        (&own, text(["  ", "    ", "→"], "     "), &two),
        (&own, text(["→", "→→", "  "], "     "), &tabs),
        (&own, text(["", "", ""], ""), &tabs),
        (&own, text(["", "", ""], "  "), &two),
        (&own, text([&" ".repeat(12), "", ""], ""), &two.replace("  ", "    ")),
        (&own.clone().keep_width(false), two.clone(), &two.replace("  ", "    ")),
        (&FormatStyle::new().spaces(4).keep_width(true), two.clone(), &two),
        (&FormatStyle::new(), two.clone(), &tabs),
    ] {
        assert_eq!(formatted_by(&parser(Ue3), style, &before), *after, "{before}");
    }
}

#[test]
fn spaces_in_parentheses_and_trailing_blanks_can_stay() {
    let style = FormatStyle::new().keep_spaces_in_parentheses(true).keep_trailing_blanks(true);
    assert_eq!(
        formatted_by(
            &parser(Ue3),
            &style,
            "class A; \nfunction F( int B ) { if(  B[ 1 ]>G(B) ) H( ); } // c \n"
        ),
        "class A; \nfunction F( int B ) { if ( B[ 1 ] > G(B) ) H( ); } // c \n"
    );
}

#[test]
fn text_that_is_no_code_stays() {
    assert_stays(
        members,
        &[
            "var int A <Tip=a  b | C>;\nconst S = \"a  b\";",
            "  #exec A   B=1  \n cpptext {\n  int  a ; \n\n\n }",
            "  `define M(a,b)  `a  +  \\\n   `b\nconst C = `M( 1,2 );\nconst D = `Odd( 1,2 );",
            " `if(0)\n   var  int  A ; it's\n\n\n `endif",
            "  /* a\n       b  \n */",
            "defaultproperties {\n→A = ( X=1,  Y=2 )   // c\n→B={(\n→→X = 1\n→)}\n}\n  left  over",
            "defaultproperties\n{\n  }  left\n    struct H { };\nfunction  F();",
            "// uscript: fmt off\n  var   int A ; \n\n\n  // uscript: fmt on",
            "/// uscript:fmt OFF, for the table\nvar  int  A; \n\n\n",
        ],
    );
    assert_eq!(
        members("/* uscript: fmt off */ var  int A;\n// uscript: fmt on\nvar  int B;"),
        "/* uscript: fmt off */ var  int A;\n// uscript: fmt on\nvar int B;"
    );
    let outline = parser(Ue3).declarations_only(true);
    assert_eq!(
        formatted_by(&outline, &FormatStyle::new(), "class  A;\nfunction F()\n{\n  X=A<B;\n}"),
        "class A;\nfunction F()\n{\n  X=A<B;\n}"
    );
}

#[test]
fn only_a_syntax_error_at_the_default_levels_is_refused() {
    let format = |levels, text| parser(Ue3).levels(levels).file(text).format(&FormatStyle::new());
    let refused =
        format(Levels::new().allow(Code::MissingSemicolon), "class A;\nvar int B\nvar int C;");
    assert_eq!(refused.unwrap_err().first().code(), Code::MissingSemicolon);
    assert_eq!(
        format(Levels::new().deny_warnings(true), "class A; const B=1e3;").unwrap(),
        "class A; const B = 1e3;"
    );
}

#[test]
fn each_kind_of_fragment_is_formatted_as_it_would_be_in_a_class() {
    use unrealscript::ast::{Declaration, DefaultsEntry, Expr, Statement};
    fn formatted<T: unrealscript::Fragment>(text: &str) -> String {
        let format = |text: &str| {
            unrealscript::Parser::new().fragment::<T>(text).format(&FormatStyle::new()).unwrap()
        };
        let once = format(text);
        assert_eq!(format(&once), once);
        once
    }
    assert_eq!(
        formatted::<Vec<Declaration>>("  var int A,B;\nfunction F(){\nA=1;\n}\n"),
        "var int A, B;\nfunction F() {\n\tA = 1;\n}\n"
    );
    assert_eq!(
        formatted::<Vec<Statement>>("local int A;\nif(A>1)\nA=0;\nelse {\nA++;\n}\n"),
        "local int A;\nif (A > 1)\n\tA = 0;\nelse {\n\tA++;\n}\n"
    );
    assert_eq!(
        formatted::<Vec<DefaultsEntry>>(
            "  Begin Object Class=Bulb Name=B\nWatts=1\nEnd Object\nTip=a  b\n"
        ),
        "Begin Object Class=Bulb Name=B\n\tWatts=1\nEnd Object\nTip=a  b\n"
    );
    assert_eq!(formatted::<Expr>("F(A,-B)*2"), "F(A, -B) * 2");
    let linted = unrealscript::Checker::default().fragment::<Vec<Declaration>>("var int A,A;\n");
    assert!(linted.parsed().has_errors());
    assert_eq!(linted.parsed().format(&FormatStyle::new()).unwrap(), "var int A, A;\n");
    let broken = unrealscript::Parser::new().fragment::<Expr>("F(A,");
    assert!(broken.format(&FormatStyle::new()).is_err());
}
