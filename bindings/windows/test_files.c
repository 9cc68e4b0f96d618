// libthorp_files on Windows, in a program whose code page is not UTF-8. It runs in an empty folder.
#include "base/testing.h"
#include "thorp/files.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>

static thorp_error error;

static void must(thorp_result result)
{
    if (result != THORP_OK) {
        fail_msg("%s", error.message);
    }
}

static void put(const char *path, const char *text)
{
    must(thorp_file_write(path, text, strlen(text), &error));
}

static void assert_holds(const char *path, const char *text)
{
    thorp_bytes bytes;
    must(thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, &error));
    assert_string_equal(bytes.data, text);
    thorp_bytes_free(&bytes);
}

static void assert_refused(const char *path, const char *reason)
{
    assert_int_equal(thorp_file_check_writable(path, &error), THORP_ERROR_FILE);
    assert_int_equal(thorp_file_write(path, "new", 3, &error), THORP_ERROR_FILE);
    assert_contains(error.message, reason);
    WIN32_FIND_DATAW found;
    assert_true(FindFirstFileW(L".thorp-*", &found) == INVALID_HANDLE_VALUE);
}

static HANDLE hold(const wchar_t *path)
{
    HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

TEST(names_are_utf8_whatever_the_code_page)
{
    assert_int_not_equal(GetACP(), CP_UTF8);
    must(thorp_folder_create("Zoë\\村/🏠", &error));
    put("Zoë/村\\🏠/город.json", "{}");
    CloseHandle(hold(L"Zoë\\村\\🏠\\город.json"));
    thorp_bytes paths;
    must(thorp_folder_list("Zoë\\", ".JSON", &paths, &error));
    assert_string_equal(paths.data, "Zoë\\村/🏠/город.json");
    thorp_bytes_free(&paths);
    assert_refused("Zo\xEB.txt", "not UTF-8");
}

TEST(bytes_pass_unchanged)
{
    put("bytes", "a\nb\r\n\x1a after the end-of-file mark");
    assert_holds("bytes", "a\nb\r\n\x1a after the end-of-file mark");
    HANDLE file = hold(L"bytes");
    assert_int_equal(GetFileSize(file, NULL), 33);
    CloseHandle(file);
}

TEST(a_path_may_be_longer_than_260_characters)
{
    char path[700] = "";
    for (int i = 0; i < 6; i++) {
        snprintf(path + strlen(path), sizeof path - strlen(path), "%0100d/", i);
    }
    must(thorp_folder_create(path, &error));
    snprintf(path + strlen(path), sizeof path - strlen(path), "deep");
    put(path, "first");
    put(path, "second");
    assert_holds(path, "second");
}

TEST(a_file_that_another_program_holds_is_left_whole)
{
    put("held", "old");
    HANDLE file = hold(L"held");
    assert_refused("held", "another program has it open");
    CloseHandle(file);
    assert_holds("held", "old");
}

static DWORD WINAPI release_soon(void *file)
{
    Sleep(100);
    return CloseHandle(file);
}

TEST(a_scanner_that_lets_go_is_waited_for)
{
    put("scanned", "old");
    CloseHandle(CreateThread(NULL, 0, release_soon, hold(L"scanned"), 0, NULL));
    put("scanned", "new");
    assert_holds("scanned", "new");
}

TEST(replacing_leaves_a_hard_link_with_the_former_file)
{
    put("linked", "old");
    assert_true(CreateHardLinkW(L"other name", L"linked", NULL));
    assert_true(thorp_file_same("linked", "other name"));
    put("linked", "new");
    assert_holds("other name", "old");
}

TEST(what_cannot_be_written_says_why)
{
    put("locked", "old");
    assert_true(SetFileAttributesW(L"locked", FILE_ATTRIBUTE_READONLY));
    assert_refused("locked", "Permission denied");
    assert_holds("locked", "old");
    must(thorp_folder_create("folder", &error));
    assert_refused("folder", "Is a directory");
    assert_refused("nowhere/file", "No such file");
    assert_refused("", "No such file");
    assert_refused("town 12:30.thorp", "none of :");
    assert_refused("town?.thorp", "none of :");
    assert_int_equal(thorp_folder_create("locked/inside", &error), THORP_ERROR_FILE);
}

TEST(a_growing_file_is_in_place_from_the_start)
{
    int descriptor = -1;
    put("growing", "old");
    must(thorp_file_create("growing", &descriptor, &error));
    assert_int_equal(_write(descriptor, "a\n", 2), 2);
    assert_holds("growing", "a\n");
    _close(descriptor);
}

TEST(letter_case_does_not_tell_files_apart)
{
    assert_true(thorp_file_same("Ärger.thorp", ".\\äRGER.THORP"));
    assert_false(thorp_file_same("Ärger.thorp", "Arger.thorp"));
    put("Town.thorp", "x");
    thorp_bytes name;
    must(thorp_file_free_name("a.b\\..\\town.thorp", &name, &error));
    assert_string_equal(name.data, "a.b\\..\\town-2.thorp");
    thorp_bytes_free(&name);
}

TEST(the_null_device_takes_anything)
{
    put("NUL", "x");
    put("/dev/null", "x");
    assert_false(thorp_file_same("NUL", "NUL"));
}

TEST(a_file_of_another_kind_is_known_by_fnmatch_patterns)
{
    static const struct {
        const char *pattern, *text;
        bool matches;
    } cases[] = {
        {"THORPSAV*", "THORPSAV...", true},
        {"THORPSAV*", "THORPREC", false},
        {"a*b*c", "a.b.bc", true},
        {"a*b*c", "a.b.cd", false},
        {"\\[[][]*", "[[1", true},
        {"\\[[][]*", "[]", true},
        {"\\[[][]*", "[1", false},
        {"[a-c]?", "bx", true},
        {"[!a-c]?", "bx", false},
        {"[a", "[a", true},
        {"", "x", false},
        {"\x89PNG*", "\x89PNG", true},
    };
    for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
        put("kind", cases[i].text);
        assert_int_equal(thorp_file_check_kind("kind", "it", cases[i].pattern, &error),
                         cases[i].matches ? THORP_OK : THORP_ERROR_OCCUPIED);
    }
}

TEST(a_users_files_go_in_local_app_data)
{
    thorp_bytes path;
    SetEnvironmentVariableW(L"LOCALAPPDATA", L"C:\\Users\\李\\AppData\\Local");
    must(thorp_data_path("saves", &path, &error));
    assert_string_equal(path.data, "C:\\Users\\李\\AppData\\Local/thorp/saves");
    thorp_bytes_free(&path);
    SetEnvironmentVariableW(L"LOCALAPPDATA", NULL);
    assert_int_equal(thorp_data_path("saves", &path, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "%LOCALAPPDATA%");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_utf8_whatever_the_code_page),
        cmocka_unit_test(bytes_pass_unchanged),
        cmocka_unit_test(a_path_may_be_longer_than_260_characters),
        cmocka_unit_test(a_file_that_another_program_holds_is_left_whole),
        cmocka_unit_test(a_scanner_that_lets_go_is_waited_for),
        cmocka_unit_test(replacing_leaves_a_hard_link_with_the_former_file),
        cmocka_unit_test(what_cannot_be_written_says_why),
        cmocka_unit_test(a_growing_file_is_in_place_from_the_start),
        cmocka_unit_test(letter_case_does_not_tell_files_apart),
        cmocka_unit_test(the_null_device_takes_anything),
        cmocka_unit_test(a_file_of_another_kind_is_known_by_fnmatch_patterns),
        cmocka_unit_test(a_users_files_go_in_local_app_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
