"""Objective-C: selectors, categories, and headers beside their implementations."""

import pytest

from declared import cases, check, check_damaged, check_rebuilds, overrides

FILES = {
    "Net/Base.h": """
        #import <Foundation/Foundation.h>
        NS_ASSUME_NONNULL_BEGIN
        typedef NS_ENUM(NSInteger, State) { StateIdle };
        FOUNDATION_EXPORT void Log(NSString *text);
        @interface Base : NSObject
        - (void)put:(id)item API_AVAILABLE(ios(10.0));
        @end
        NS_ASSUME_NONNULL_END
        """,
    "Net/Base.m": """
        #import "Base.h"
        #define Trace NSLog
        void Log(NSString *text) {}
        @implementation Base
        - (void)put:(id)item {}
        @end
        """,
    "Net/Pool.h": """
        #import "«Base.h|Net/Base.h»"
        /// Holds items.
        @interface Pool : «Base|Net/Base.h::Base»
        @property (nonatomic) «State|State» state;
        + (instancetype)shared;
        - (void)«put|Net/Pool.m::Pool.put:at:»:(id)item at:(int)index;
        @end
        """,
    "Net/Pool.m": """
        #import "Pool.h"
        @implementation Pool
        static int helper(void) { return 1; }
        + (instancetype)shared { return [self «put|»:nil]; }
        - (void)put:(id)item at:(int)index { [item «put|»:nil]; }
        - (void)put:(id)item {
            [super «put|Net/Base.m::Base.put:»:item];
            [self «put|Pool.put:at:»:item at:«helper|helper»()];
            self.«state|Pool.state» = «StateIdle|StateIdle»;
            «Log|Net/Base.m::Log»([«NSString|» string], «Trace|»());
        }
        @end
        @implementation NSString (Net)
        @end
        """,
    "NetTests/PoolTests.m": """
        #import <Net/Pool.h>
        @implementation PoolTests
        - (void)testPuts {
            «Pool|Net/Pool.h::Pool» *pool = [[Pool alloc] init];
            [pool «put|Net/Pool.m::Pool.put:»:nil];
            [[Pool «shared|Net/Pool.m::Pool.shared»] «put|Net/Pool.m::Pool.put:»:nil];
        }
        @end
        """,
}


def test_objective_c(tree):
    found = check(tree, FILES)
    assert found.symbol("Net/Pool.h", "Pool").doc == "Holds items."
    assert found.imports("Net/Base.h") == {"Foundation/Foundation.h": "standard"}
    assert overrides(found, "Net/Pool.m") == {"Pool.put:": ["Base.put:"]}
    assert cases(found, "NetTests/PoolTests.m") == ["testPuts"]


def test_its_neighbours_keep_their_own_readers(tree):
    found = tree.analyse(
        {
            "area.m": "% The area.\nfunction a = area(r)\n  a = r * r;\nend\n",
            "plain.h": "int size(void);\n",
            "view.h": "\n@interface View\n@end\n",
            "main.c": '#include "plain.h"\n#include "view.h"\nint main() { return size(); }\n',
            "view.mm": "@implementation View\n- (void)draw {\n}\n@end\n",
        }
    )
    assert found.file("area.m").entry.language == "matlab"
    assert found.imports("main.c") == {"plain.h": ["plain.h"], "view.h": ["view.h"]}
    assert found.symbols("view.mm") == ["class View", "method View.draw"]


def test_locals_with_longer_declarators(tree):
    sample = """
        #import <Foundation/Foundation.h>
        int names, items, grid, done, error, problem;
        void run(NSError **error) {
            char **names = 0;
            Item *items[3];
            int grid[2][2];
            void (^done)(void);
            use(«names|», «items|», «grid|», «done|», «error|»);
            @try {} @catch (NSException *problem) { use(«problem|»); }
        }
        void other(void) { use(«names|names», «problem|problem»); }
        """
    check(tree, {"a.m": sample})


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_a_header_may_declare_its_class_on_the_first_line(tree, start):
    found = tree.analyse({"view.h": start + b"@interface View\n@end\n"})
    assert found.file("view.h").entry.language == "objective-c"


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


def test_damaged():
    check_damaged("objective-c", FILES)
