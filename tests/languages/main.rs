//! Each language of the built-in table, with its real toolchain. A test whose toolchain is missing
//! is ignored, unless JUDGE_REQUIRED_LANGUAGES names its extension.

mod bundles;
mod checking;
#[path = "../common/mod.rs"]
mod common;
mod explaining;
mod leetcode;
mod leetcode_shapes;
mod packages;
mod pypy;
mod shared_code;
mod shortcuts;
mod sites;
mod staleness;
mod starting;
mod warm;

use common::trials::{self, trial};
use common::{Sandbox, assert_each_ruled, assert_ruled, assert_stack_overflow, repository};

/// Each language's extension, and the command that it needs.
const LANGUAGES: [(&str, &str); 10] = [
    ("rs", "rustc"),
    ("c", "gcc"),
    ("cpp", "g++"),
    ("py", "python3"),
    ("java", "javac"),
    ("js", "node"),
    ("go", "go"),
    ("cs", "mcs"),
    ("ts", "tsc"),
    ("kt", "kotlinc"),
];

fn is_installed(program: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|dir| dir.join(program).is_file())
}

fn is_wanted(extension: &str) -> bool {
    let required = std::env::var("JUDGE_REQUIRED_LANGUAGES").unwrap_or_default();
    required.split(' ').any(|name| name == extension)
        || LANGUAGES.iter().any(|&(known, tool)| known == extension && is_installed(tool))
}

/// The program reads n and recurses n deep, or crashes if n is negative.
fn depth_program(extension: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/programs/depth.{extension}"))).unwrap()
}

fn judges(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = depth_program(extension);
    let solution = format!("solutions/p/my solution.{extension}");
    sandbox.write(&solution, format!("\u{FEFF}{}", source.replace('\n', "\r\n")));
    sandbox
        .case("p/1", "3\n", "3\n")
        .case("p/2", "3\n", "4\n")
        .case("p/3", "-1\n", "")
        .case("p/4", "500000\n", "500000\n");
    let cases = sandbox.cases("test --time-limit 20");
    let crash = if extension == "c" { "n >= 0" } else { "negative" };
    assert_each_ruled(&cases, &[("AC", ""), ("WA", "got 3"), ("RE", crash), ("AC", "")]);
    sandbox.write(&solution, source + "\n)(\n");
    assert_ruled(&sandbox.json("test")["results"][0], "CE", &solution);
}

fn the_template_reads_an_array(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("q/1", "2\n5 6\n", "2\n")
        .judge(&format!("new q --lang {extension}"))
        .assert()
        .success();
    assert_ruled(&sandbox.cases("test q/main --time-limit 20")[0], "AC", "");
}

fn a_changed_header_rebuilds(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = "#include <stdio.h>\n#include \"a b.h\"\nint main() { puts(N); }";
    sandbox.case("p/1", "", "1").write(&format!("solutions/p/a.{extension}"), source);
    sandbox.write("solutions/p/a b.h", "#define N \"1\"").judge("test").assert().success();
    sandbox.write("solutions/p/a b.h", "#define N \"2\"").judge("test").assert().code(1);
}

fn debug_names_the_line(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int main() {
            int n, *a = (int*)calloc(4, 4);
            scanf("%d", &n);
            n *= 2;
            printf("%d", a[n]);
        }"#;
    sandbox
        .write(&format!("solutions/p.{extension}"), source)
        .case("p/1", "1", "0")
        .case("p/2", "2000000000", "")
        .case("p/3", "2", "");
    let cases = sandbox.cases("test --debug --time-limit 20");
    assert_ruled(&cases[0], "AC", "");
    assert_ruled(&cases[1], "RE", &format!("p.{extension}:6"));
    assert_ruled(&cases[2], "RE", &format!("p.{extension}:7"));
}

fn endless_recursion_names_the_stack(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write(&format!("solutions/p.{extension}"), depth_program(extension));
    sandbox.case("p/1", "2000000000", "");
    assert_stack_overflow(&sandbox.cases("test --memory-limit 64")[0]);
}

fn a_checker_finds_its_header(_: &str) {
    let sandbox = Sandbox::new();
    sandbox.case("1", "", "").write(
        "cases/lib.h",
        "#include <cstdio>\nint reject() { fputs(\"wrong answer no\", stderr); return 1; }",
    );
    sandbox.write("cases/checker.cpp", "#include \"lib.h\"\nint main() { return reject(); }");
    assert_ruled(&sandbox.cases("test --command cat --cases cases")[0], "WA", "wrong answer no");
}

/// Python exits with 1 on an exception, which is also testlib's code for WA.
fn a_crashing_checker_is_no_wrong_answer(_: &str) {
    let sandbox = Sandbox::new();
    sandbox.case("1", "", "").write("cases/shared.py", "CODE = 1");
    sandbox.write("cases/checker.py", "import shared\nraise SystemExit(shared.CODE)");
    assert_ruled(&sandbox.cases("test --command cat --cases cases")[0], "WA", "");
    sandbox.write("cases/checker.py", "1 / 0");
    let cases = sandbox.cases("test --command cat --cases cases");
    assert_ruled(&cases[0], "JE", "checker.py:1: ZeroDivisionError");
}

fn an_exception_in_a_checkers_thread_accepts_nothing(_: &str) {
    let sandbox = Sandbox::new();
    let checker = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()";
    sandbox.case("1", "", "").write("cases/checker.py", checker);
    let cases = sandbox.cases("test --command cat --cases cases");
    assert_ruled(&cases[0], "JE", "checker.py:2: ZeroDivisionError");

    let handled = "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()";
    sandbox.write("cases/checker.py", handled);
    assert_ruled(&sandbox.cases("test --command cat --cases cases")[0], "AC", "");
}

fn a_variant_hides_no_standard_module(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("p/1", "", "1")
        .write("solutions/p/bisect.py", "import bisect\nprint(bisect.bisect([0], 0))");
    sandbox.judge("test").assert().success();
}

fn an_installed_package_hides_no_module_of_the_users(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "1").write("solutions/p.py", "from number import N\nprint(N)");
    sandbox.write("solutions/lib/number.py", "N = 1").write("site-packages/number.py", "N = 2");
    sandbox.judge("test").env("PYTHONPATH", sandbox.path("site-packages")).assert().success();
}

fn a_variant_hides_no_installed_package_that_it_is_named_after(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "2").write("site-packages/number.py", "N = 2");
    for variant in ["main", "number"] {
        sandbox.write(&format!("solutions/p/{variant}.py"), "from number import N\nprint(N)");
    }
    let mut judge = sandbox.judge("test");
    let passed = judge.env("PYTHONPATH", sandbox.path("site-packages")).assert().success();
    passed.stdout(predicates::str::contains("2 passed"));
}

fn a_source_in_utf16_is_judged_or_named(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = format!("\u{FEFF}{}", depth_program(extension));
    let bytes: Vec<_> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write(&format!("solutions/p.{extension}"), bytes).case("p/1", "3\n", "3\n");
    let result = &sandbox.json("test --time-limit 20")["results"][0];
    if extension == "go" {
        assert_eq!(result["verdict"], "AC");
    } else {
        assert_ruled(result, "CE", "save it as UTF-8");
    }
    sandbox.judge("bundle p --no-verify").assert().stdout(depth_program(extension));
}

fn an_exit_loses_no_output(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "1\n".repeat(2_000_000));
    let main = "console.log('1\\n'.repeat(2e6)); process.exit(0);";
    sandbox.write(&format!("solutions/p/main.{extension}"), main);
    assert_eq!(sandbox.cases("test")[0]["verdict"], "AC");
}

fn an_extension_may_be_in_capitals(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write(&format!("solutions/p.{}", extension.to_uppercase()), depth_program(extension));
    assert_ruled(&sandbox.case("p/1", "3\n", "3\n").cases("test --time-limit 20")[0], "AC", "");
}

fn a_copy_keeps_its_bytes(_: &str) {
    let sandbox = Sandbox::workspace();
    let source = b"# coding: latin-1\nprint('\xE9')\n";
    sandbox.write("solutions/p/main.py", [b"# judge: skip\n", &source[..]].concat());
    sandbox.judge("new p/copy --from main").assert().success();
    assert_eq!(std::fs::read(sandbox.path("solutions/p/copy.py")).unwrap(), source);
}

fn watching_follows_an_import(extension: &str) {
    let (main, module) = match extension {
        "py" => ("from parts import number\nprint(number.N)", "N = "),
        _ => ("console.log(require('./parts/number').N)", "exports.N = "),
    };
    let sandbox = Sandbox::new();
    let module_path = format!("parts/number.{extension}");
    sandbox.case("1", "", "1\n").write(&format!("a.{extension}"), main);
    sandbox.write(&module_path, format!("{module}1"));
    let line = format!("test a.{extension} --cases cases --watch --format json");
    let mut judge = sandbox.start(&line);
    assert!(judge.next_line().contains(r#""verdict":"AC""#));
    sandbox.write("../draft", format!("{module}2"));
    std::fs::rename(sandbox.path("../draft"), sandbox.path(&module_path)).unwrap();
    assert!(judge.next_line().contains(r#""verdict":"WA""#));
}

fn main() {
    let mut trials = Vec::new();
    macro_rules! add {
        ($test:path, $extensions:expr) => { add!($test, $extensions, needs "sh") };
        ($test:path, $extensions:expr, needs $tool:expr) => {
            for extension in $extensions {
                let name = format!("{extension}::{}", stringify!($test));
                let trial = trial(name, move || $test(extension));
                trials.push(trial.with_ignored_flag(!is_wanted(extension) || !is_installed($tool)));
            }
        };
    }
    add!(judges, LANGUAGES.map(|(extension, _)| extension));
    add!(the_template_reads_an_array, ["c", "js", "go", "cs", "ts", "kt"]);
    add!(starting::the_template_reads_what_the_spec_describes, ["rs", "cpp", "py", "java"]);
    add!(
        starting::samples_without_a_spec_start_with_no_reading,
        ["rs", "cpp", "py", "java", "c", "js", "go", "cs", "ts", "kt"]
    );
    add!(starting::a_new_checker_accepts_nothing_until_it_is_written, ["rs", "cpp", "py"]);
    add!(starting::the_other_helpers_say_that_they_are_not_written, ["py"]);
    add!(checking::an_overflow_becomes_a_line_number, ["c"]);
    add!(checking::a_value_that_is_cut_to_an_int_is_named, ["cpp"]);
    add!(checking::keys_are_made_to_share_a_bucket, ["cpp"]);
    add!(checking::a_variable_that_is_never_set_gives_another_answer, ["c"]);
    add!(checking::a_variable_that_is_set_in_part_or_by_luck_is_named, ["cpp"]);
    add!(checking::an_overflow_in_a_library_or_a_check_is_placed_in_the_solution, ["cpp"]);
    add!(checking::an_overflow_counts_unless_it_is_a_hashs_or_changes_nothing, ["java"]);
    add!(checking::what_survives_a_call_on_leetcode_is_found, ["py", "java"]);
    add!(checking::a_large_hack_comes_with_a_program_that_prints_it, ["py"]);
    add!(packages::the_sources_of_a_folder_are_linked_and_never_stale, ["cpp"]);
    add!(packages::a_library_checker_problem_is_generated_at_its_first_run, ["cpp"]);
    add!(packages::a_comment_chooses_the_standard_however_it_is_spelled, ["c", "cpp"]);
    add!(a_changed_header_rebuilds, ["c", "cpp"]);
    add!(debug_names_the_line, ["c", "cpp"]);
    add!(endless_recursion_names_the_stack, ["cpp"]);
    add!(a_checker_finds_its_header, ["cpp"]);
    add!(a_crashing_checker_is_no_wrong_answer, ["py"]);
    add!(an_exception_in_a_checkers_thread_accepts_nothing, ["py"]);
    add!(a_variant_hides_no_standard_module, ["py"]);
    add!(an_installed_package_hides_no_module_of_the_users, ["py"]);
    add!(a_variant_hides_no_installed_package_that_it_is_named_after, ["py"]);
    add!(a_source_in_utf16_is_judged_or_named, ["c", "py", "rs", "js", "go"]);
    add!(an_exit_loses_no_output, ["js"]);
    add!(an_extension_may_be_in_capitals, ["js"]);
    add!(a_copy_keeps_its_bytes, ["py"]);
    add!(staleness::a_compiler_behind_a_wrapper_still_lists_its_headers, ["c"]);
    add!(staleness::a_file_that_the_compile_line_names_is_a_dependency, ["c"]);
    add!(staleness::a_precompiled_header_is_a_dependency, ["c"]);
    add!(staleness::a_link_that_is_pointed_elsewhere_during_the_compile_is_noticed, ["c"]);
    add!(staleness::after_random_edits_the_cache_agrees_with_an_empty_one, ["c"]);
    add!(staleness::a_path_crate_depends_on_its_workspaces_manifest, ["rs"]);
    add!(staleness::a_path_crate_depends_on_what_its_build_script_names, ["rs"]);
    add!(staleness::a_path_crate_that_gets_an_older_file_back_is_built_again, ["rs"]);
    add!(staleness::a_language_that_lists_nothing_depends_on_the_files_that_it_names, ["rs"]);
    add!(watching_follows_an_import, ["py", "js"]);

    add!(shared_code::an_edit_in_the_library_rebuilds_and_wakes_watch, ["c", "cpp", "py", "java"]);
    add!(shared_code::the_library_is_searched_before_included_folders, ["c", "py", "java"]);
    add!(shared_code::debug_flags_come_on_top_of_flags, ["c", "py", "rs"]);
    add!(shared_code::a_helper_beside_the_solution_is_not_judged, ["py", "java"]);
    add!(shared_code::one_line_chooses_pypy, ["py"], needs "pypy3");
    add!(shared_code::the_standard_is_the_newest_up_to_23, ["cpp"]);
    add!(shared_code::the_users_locale_changes_no_number, ["py", "java"]);
    add!(shared_code::an_inherited_variable_hides_no_missing_flush, ["py"]);
    add!(shared_code::output_path_is_stdout, ["py"]);

    add!(explaining::warnings_show_only_beside_a_failure, ["c", "cpp", "rs", "py", "java"]);
    add!(explaining::a_warning_that_points_to_no_bug_needs_verbose, ["c"]);
    add!(explaining::warnings_do_not_bury_an_error, ["c", "rs"]);
    add!(explaining::no_error_goes_with_the_warnings, ["c"]);
    add!(explaining::a_shadowing_parameter_is_no_bug, ["c"]);
    add!(explaining::opening_files_gets_the_cause_and_the_mend, ["c"]);
    add!(
        explaining::a_crash_in_the_standard_library_is_placed_in_the_solution,
        ["py", "rs", "cpp"]
    );
    add!(explaining::a_recursion_error_names_the_limit, ["py"]);
    add!(explaining::the_debugger_stops_at_the_cases_crash, ["c", "rs"], needs "gdb");
    add!(explaining::the_debugger_stops_at_the_cases_crash, ["py"]);
    add!(explaining::a_compile_error_is_marked_at_its_line, ["c", "rs", "py", "js", "go", "java"]);
    add!(explaining::the_debugger_says_which_languages_it_serves, ["js"]);

    add!(shortcuts::the_precompiled_header_is_used_only_where_it_changes_nothing, ["cpp"]);
    add!(warm::each_run_starts_afresh, ["c", "rs", "py", "java", "kt", "js"]);
    add!(warm::a_run_keeps_its_limits, ["py", "java"]);
    add!(warm::a_failure_that_only_a_warm_run_has_is_no_finding, ["py", "js"]);
    add!(warm::a_failure_that_only_an_ordinary_run_has_is_found, ["py"]);
    add!(warm::a_comparison_leads_to_the_one_input_that_fails, ["c", "java"]);
    add!(warm::a_loop_that_runs_once_is_reached, ["c"]);
    add!(warm::of_a_line_that_ran_in_part_only_the_rest_is_named, ["c"]);
    add!(warm::a_program_may_have_its_own_read_and_write, ["c"]);
    add!(warm::too_small_an_array_crashes_as_on_an_ordinary_run, ["c"]);
    add!(warm::input_comes_in_chunks, ["js"]);
    add!(warm::a_clean_check_names_the_lines_that_never_ran, ["c", "rs", "py", "java"]);

    add!(bundles::shared_code_is_inlined, ["c", "cpp", "py", "java"]);
    add!(bundles::code_on_a_variables_path_is_inlined, ["c", "py"]);
    add!(bundles::the_proof_has_no_added_flag_or_variable, ["c", "cpp", "rs", "py"]);
    add!(bundles::what_the_site_offers_is_left_to_it, ["cpp", "py"]);
    add!(bundles::an_optional_header_is_inlined_only_if_it_is_needed, ["c"]);
    add!(bundles::comments_go_before_a_bundle_is_too_large, ["c"]);
    add!(bundles::modules_keep_their_own_names, ["py"]);
    add!(bundles::a_module_that_cannot_be_found_is_refused, ["py"]);
    add!(bundles::classes_leave_their_packages_and_take_the_sites_name, ["java"]);
    add!(bundles::a_name_that_would_change_its_meaning_is_refused, ["java"]);
    add!(bundles::a_full_path_does_not_help_the_proof, ["c", "py"]);
    add!(bundles::a_header_keeps_its_bytes_and_may_come_twice, ["c"]);
    add!(bundles::a_header_comes_once_in_each_branch_that_may_lack_it, ["c"]);
    add!(bundles::a_macro_that_is_defined_elsewhere_is_no_guard, ["c"]);
    add!(bundles::each_module_keeps_its_encoding, ["py"]);
    add!(bundles::an_import_that_no_case_reaches_is_inlined_or_refused, ["py"]);

    add!(sites::a_sum_that_overflows_the_sites_long_has_a_line_and_an_input, ["c", "cpp"]);
    add!(sites::a_reference_keeps_its_wide_long, ["c"]);
    add!(sites::a_long_that_cannot_be_narrowed_is_no_error, ["cpp"]);
    add!(sites::a_copy_hides_no_compile_error, ["cpp"]);
    add!(sites::a_format_keeps_the_width_of_its_variable, ["c"]);
    add!(sites::an_atcoder_solution_starts_with_proconio, ["rs"]);
    add!(sites::rand_has_the_sites_range, ["c", "cpp"]);
    add!(sites::asking_too_much_of_rand_is_unconfirmed_and_hides_no_crash, ["cpp"]);
    add!(sites::an_untouched_array_counts_on_windows, ["c"]);
    add!(sites::only_the_proof_goes_without_online_judge, ["c", "rs", "java"]);
    add!(sites::a_sites_flags_yield_to_the_users_own_line, ["c"]);
    add!(sites::a_standard_is_no_newer_than_the_sites, ["cpp"]);
    add!(sites::what_the_site_lacks_is_refused_where_it_would_be_compiled, ["c"]);
    add!(sites::a_header_that_is_newer_than_the_sites_compiler_is_refused, ["cpp"]);
    add!(sites::code_that_is_dead_on_the_site_is_left_out, ["c", "rs"]);
    add!(sites::the_stack_and_the_output_have_the_sites_limits, ["java"]);
    add!(sites::a_java_bundle_starts_as_the_sites_form_wants, ["java"]);
    add!(sites::a_newer_java_than_the_sites_is_refused, ["java"]);
    add!(sites::a_newer_rust_than_the_sites_is_refused, ["rs"], needs "clippy-driver");
    add!(sites::a_sites_crate_needs_no_setup_and_has_its_version, ["rs"]);
    add!(pypy::a_case_that_is_in_time_under_pypy_is_no_tle, ["py"], needs "pypy3");
    add!(pypy::one_interpreter_must_pass_all_cases, ["py"], needs "pypy3");
    add!(pypy::only_a_crash_that_may_be_the_local_pypys_is_excused, ["py"], needs "pypy3");
    add!(pypy::a_narrow_tle_on_a_new_input_is_unconfirmed, ["py"], needs "pypy3");
    add!(pypy::a_site_with_only_pypy_has_its_proof_under_that, ["py"], needs "pypy3");
    add!(pypy::a_check_tells_the_next_bundle_to_choose_pypy, ["py"], needs "pypy3");
    add!(pypy::a_solution_that_imports_pypyjit_runs_under_pypy, ["py"], needs "pypy3");
    add!(pypy::without_pypy_a_tle_is_unconfirmed_and_blocks_no_bundle, ["py"]);
    add!(pypy::a_sites_python_has_its_flags_and_modules, ["py"]);
    add!(pypy::a_feature_that_is_newer_than_the_sites_python_is_named, ["py"]);

    let with_driver = ["py", "cpp", "java", "go", "js", "ts", "rs"];
    add!(leetcode::every_kind_of_value_goes_in_and_out, with_driver);
    add!(
        leetcode::a_helper_is_told_from_the_entry_and_a_copy_from_its_original,
        ["py", "cpp", "java", "go", "js"]
    );
    add!(leetcode::an_imported_problem_goes_from_its_starter_to_a_bundle, with_driver);
    add!(leetcode::a_python_brute_force_checks_it, ["cpp"], needs "python3");
    add!(leetcode::a_missing_library_is_named, ["py", "js", "go", "rs"]);
    add!(leetcode::only_the_marked_part_counts, with_driver);
    add!(leetcode::a_language_with_no_driver_is_skipped, ["c", "cs"]);
    add!(leetcode::an_old_jdk_is_not_the_solutions_fault, ["java"]);
    add!(leetcode_shapes::answers_in_place, ["py"]);
    add!(leetcode_shapes::what_an_untyped_method_gives_is_settled_or_not_judged, ["py"]);
    add!(leetcode_shapes::nodes_by_their_values, ["py"]);
    add!(leetcode_shapes::lists_with_cycles_and_joins, ["py"]);
    add!(leetcode_shapes::each_meaning_of_node, ["py"]);
    add!(leetcode_shapes::a_value_of_the_wrong_kind_is_no_answer, ["py"]);
    add!(leetcode_shapes::what_needs_the_site_is_never_wrong, ["py"]);
    add!(leetcode_shapes::a_codec_gets_back_what_it_wrote, ["py"]);
    add!(leetcode_shapes::the_order_of_calls_is_never_free, ["py"]);
    add!(leetcode_shapes::a_spec_of_calls_finds_a_designs_bug, ["py"]);
    add!(leetcode_shapes::a_program_with_a_class_named_solution_is_a_program, ["py"]);
    add!(leetcode_shapes::a_node_of_the_wrong_kind_or_origin_is_no_answer, ["py"]);
    add!(leetcode_shapes::a_program_that_hides_its_reading_is_a_program, ["py"]);
    trials::run(trials);
}
