//! What the first release wrote and dealt. Nothing here may be changed to make a test pass.

use crate::run::{numgame, piped};

const SOLVED: [&str; 2] = [
    r#"{"name":"a, b","cards":"1/2 -3 K","goal":"3","numbers":["1/2",-3,13],"target":3,"status":"solved","value":5,"expression":"(1/2) * (13 + (-3))","steps":["13 + (-3) = 10","1/2 * 10 = 5"]}
{"name":"=cmd","cards":"-1 -2","goal":"3","numbers":[-1,-2],"target":3,"status":"none","value":null,"expression":null,"steps":[]}
{"name":"none","cards":"1 2 3 4","goal":"100","numbers":[1,2,3,4],"target":100,"status":"none","value":null,"expression":null,"steps":[]}
{"name":"bad","cards":"1 y","goal":"3","status":"error","value":null,"expression":null,"steps":null,"line":5,"error":"`y` is not a number; write one like 7, -3, 1/2 or 0.5, or a card A, J, Q or K"}
"#,
    r#"name,cards,goal,numbers,target,status,value,expression,steps,best,best_expression,line,error
"a, b",1/2 -3 K,3,1/2 -3 13,3,solved,5,(1/2) * (13 + (-3)),"13 + (-3) = 10; 1/2 * 10 = 5",,,,
'=cmd,'-1 -2,3,'-1 -2,3,none,,,,,,,
none,1 2 3 4,100,1 2 3 4,100,none,,,,,,,
bad,1 y,3,,,error,,,,,,5,"`y` is not a number; write one like 7, -3, 1/2 or 0.5, or a card A, J, Q or K"
"#,
];

const CHECKED: [&str; 2] = [
    r#"{"status":"solved","value":46,"expression":"2 + 11 * (10 - 6)","numbers":[2,10,11,6],"target":46,"valid":true,"reason":null,"message":null,"column":null}
{"status":"solved","value":19,"expression":"10 - 5 + 3 + 11","numbers":[11,3,5,10],"target":19,"valid":true,"reason":null,"message":null,"column":null}
"#,
    "input_status,value,expression,numbers,target,valid,reason,message,column,extracted,status,line,error
solved,46,2 + 11 * (10 - 6),2 10 11 6,46,true,,,,,,,
solved,19,10 - 5 + 3 + 11,11 3 5 10,19,true,,,,,,,
",
];

const GENERATED: &str = "2 10 11 6 = 46  # 2 + 11 * (10 - 6)\n11 3 5 10 = 19  # 10 - 5 + 3 + 11\n";

#[test]
fn stored_files_open_whole() {
    for file in SOLVED {
        assert_eq!(piped("", file).lines(), ["5", "-1", "-1", "error"]);
        assert!(!piped("--steps --format json", file).stdout.contains("input_"));
    }
    for file in CHECKED {
        assert_eq!(piped("check", file).lines(), ["valid"; 2]);
    }
    for file in [CHECKED[0], CHECKED[1], GENERATED] {
        assert_eq!(piped("-e", file).lines(), ["46", "19"]);
    }
}

#[test]
fn columns_keep_their_places() {
    let row = r#"{"numbers": [1, 2], "target": 3, "answer": "1+2"}"#;
    for (command, columns) in [
        (
            "",
            "answer,numbers,target,status,value,expression,best,best_expression,line,error,exact,other_fields",
        ),
        (
            "check",
            "answer,numbers,target,valid,reason,message,column,extracted,made,detail,status,line,error,other_fields",
        ),
        ("reach", "target,answer,numbers,value,expression,status,line,error,other_fields"),
        ("generate --seed 1 --difficulty easy", "numbers,target,status,value,expression"),
        ("census --size 2", "hands,puzzles,solvable,perfect"),
    ] {
        let table = piped(&format!("{command} --format csv"), row).stdout;
        assert!(table.starts_with(columns), "{table}");
    }
}

#[test]
fn a_seed_deals_the_same_puzzles() {
    for (options, puzzles) in [
        ("", "10 7 1 4 = 39, 8 4 1 2 = 72, 13 1 7 7 = 15"),
        ("-g 24", "5 5 3 8 = 24, 8 9 6 3 = 24, 8 4 1 2 = 24"),
        ("-g countdown", "10 6 2 5 1 3 = 420, 3 8 75 8 9 7 = 285, 75 8 5 2 4 10 = 332"),
        ("-g krypto", "15 9 1 7 8 = 9, 7 4 11 23 11 = 17, 8 5 23 11 7 = 2"),
        ("-g krypto --from 1..25", "20 12 1 8 10 = 9, 9 5 16 24 16 = 17, 11 6 24 15 7 = 2"),
        ("-g century", "7 5 1 3 4 4 4 2 6 = 100, 6 6 4 2 9 6 3 1 2 = 100, 3 2 2 2 7 9 1 5 5 = 100"),
        (
            "--size 6 --from 1..100 -t 1..1000",
            "95 60 28 5 16 72 = 258, 15 14 21 72 98 1 = 484, 48 15 34 86 21 44 = 204",
        ),
        ("-g 24 --unique", "10 4 2 10 = 24, 9 3 7 7 = 24, 2 11 11 10 = 24"),
        ("-g 24 --difficulty hard", "10 4 2 10 = 24, 12 12 7 10 = 24, 2 11 11 10 = 24"),
        ("-g 24 --unsolvable", "10 7 1 4 = 24, 13 1 7 7 = 24, 12 7 7 9 = 24"),
        ("-g 24 --needs-fractions", "10 4 2 10 = 24, 8 1 12 12 = 24, 8 6 1 6 = 24"),
    ] {
        let dealt = numgame(&format!("generate -n 3 --seed 7 {options}"));
        assert_eq!(dealt.lines().join(", "), puzzles, "{options}");
    }
}
