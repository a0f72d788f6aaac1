package org.motewatch.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.motewatch");

  private static final List<String> BOTTOM_TO_TOP =
      List.of("protocol", "profiles", "agent", "gateway", "site", "testbed", "lab", "cli");

  private static final String[] CORES = {
    "org.motewatch.protocol..",
    "org.motewatch.profiles.model..",
    "org.motewatch.agent.core..",
    "org.motewatch.gateway.core.."
  };

  @Test
  void eachModuleDependsOnlyOnThoseBelowIt() {
    for (int i = 0; i + 1 < BOTTOM_TO_TOP.size(); i++) {
      String[] above =
          BOTTOM_TO_TOP.stream().skip(i + 1).map(ArchitectureTest::module).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(module(BOTTOM_TO_TOP.get(i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above)
          .check(CLASSES);
    }
    noClasses()
        .that()
        .resideInAPackage(module("gateway"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(module("agent"))
        .check(CLASSES);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.motewatch.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theCoresHaveNoIoThreadsClockOrChanceOfTheirOwn() {
    noClasses()
        .that()
        .resideInAnyPackage(CORES)
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(
                    "java.io..",
                    "java.nio.file..",
                    "java.nio.channels..",
                    "java.net..",
                    "java.sql..",
                    "java.util.concurrent..",
                    "org.tinylog..")
                .or(
                    JavaClass.Predicates.belongToAnyOf(
                        Thread.class,
                        Runtime.class,
                        ProcessBuilder.class,
                        java.time.Clock.class,
                        java.util.Timer.class,
                        java.security.SecureRandom.class)))
        .orShould()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "read a clock or the environment, or start threads",
                access -> {
                  String target = access.getTarget().getFullName();
                  return (target.startsWith("java.lang.System.")
                          && !access.getName().equals("arraycopy"))
                      || target.matches(
                          "java\\.time\\..*\\.now\\(.*|java\\.lang\\.Math\\.random\\(\\)|java\\.util\\.\\w*Random\\.<init>\\(\\)|java\\..*\\.parallel\\w*\\(.*");
                }))
        .check(CLASSES);
  }

  @Test
  void aNodeNeverLooksAtItsWallClockSoNoJumpCanMisleadIt() {
    noClasses()
        .that()
        .resideInAnyPackage(module("profiles"), module("agent"))
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "read the wall clock",
                access ->
                    access
                        .getTarget()
                        .getFullName()
                        .matches("java\\.time\\..*\\.now\\(.*|.*currentTimeMillis.*")))
        .check(CLASSES);
  }

  @Test
  void theAgentUsesOnlyItsFewSmallLibraries() {
    noClasses()
        .that()
        .resideInAnyPackage(module("protocol"), module("profiles"), module("agent"))
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(
            "",
            "java..",
            "javax.crypto..",
            "org.jspecify..",
            "javax.net..",
            "org.tinylog..",
            "com.fazecast.jSerialComm..",
            "org.eclipse.paho..",
            "com.fasterxml.jackson.core..",
            "org.motewatch..")
        .check(CLASSES);
  }

  private static String module(String name) {
    return "org.motewatch." + name + "..";
  }
}
