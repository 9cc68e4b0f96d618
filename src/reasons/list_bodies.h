// The reasons of combat, moods, skills and priorities: a part of list.h.
// clang-format off
ARGUMENTS(NAME_IN("skill", "skills"), NAME_IN("work", "work_types"), NAME_IN("raid", "raids"),
          NAME_IN("thought", "thoughts"))

// Work.
REASON(SKILL, "skill", "its skill at {skill}", "{his} skill at {skill}")
REASON(WORK_FORBIDDEN, "work", "its priority for {work} is never", "{he} has been told to leave {work} to others")
REASON(DOES_NOT_WORK, "", "it does no such work", "{he} does no such work")
REASON(HOLDS_NO_JOB, "", "it has taken on no job", "{he} has taken on no job")
REASON(LACKS_NO_TOOL, "", "it has all that its job uses", "{he} has all that the job takes")
REASON(NO_OUTPUT, "", "no goods lie where it stands", "no goods lie where {he} stands")
REASON(HOME_IS_FULL, "building most", "the {building} houses {most} already")

// Bodies.
REASON(HAS_NO_BODY, "kind", "the kind {kind} has no \"body\"", "{kind:a} takes no part in fights")
REASON(BODY_HEALTH, "", "the health of its body", "the health of {his} body")
REASON(BLEEDING, "", "it is bleeding", "{he} is bleeding")
REASON(NOT_BLEEDING, "", "it is not bleeding", "{he} is not bleeding")
REASON(DOWNED, "", "it is downed by its wounds", "{he} is too badly hurt to stand")
REASON(CASUALTIES, "", "someone wounded needs help")
REASON(NO_CASUALTIES, "", "nobody wounded is near who needs help")
REASON(IS_THE_PATIENT, "", "it is the patient", "{he} is the patient")
REASON(NO_BED_FOR_PATIENT, "", "no free bed can be reached from the patient")

// Fights and raids.
REASON(CANNOT_FIGHT, "kind", "the kind {kind} has no \"fight_goal\", or nothing to fight with", "{kind:a} cannot fight")
REASON(CANNOT_BE_DRAFTED, "kind", "the kind {kind} has no \"drafted_goal\"", "{kind:a} cannot be drafted")
REASON(DRAFTED, "", "it is drafted", "{he} is drafted")
REASON(NOT_DRAFTED, "", "it is not drafted", "{he} is not drafted")
REASON(ATTACKS_ITSELF, "", "the attacker and the foe are the same")
REASON(FOE_OUT_OF_HARM, "", "the foe is indoors, or being carried")
REASON(NO_FOE, "", "it has no foe", "{he} has no foe")
REASON(NO_FOE_WITHIN, "radius", "no foe is within {radius} cells")
REASON(NO_FOE_IN_REACH, "", "no path leads to any foe")
REASON(NO_WAY_TO_FOE, "", "no path leads to the foe")
REASON(RAID_STAGE, "raid state", "the stage of the raid \"{raid}\" is {state}", "the raid is {state}")
REASON(NO_WAY_IN, "", "no cell on the edge of the map is open")
REASON(RETREATING, "", "it is retreating from a raid", "{he} is retreating")
REASON(NOT_RETREATING, "", "it is not retreating from a raid", "{he} is not retreating")

// Moods.
REASON(MOOD, "", "its mood", "{his} mood")
REASON(HAS_NO_MOOD, "", "it has no mood", "{he} has no mood")
REASON(HAS_NO_MOODS, "kind", "the kind {kind} has no \"mood\"", "{kind:a} has no moods")
REASON(NOT_A_MEMORY, "thought", "the thought {thought} has no \"hours\", so it is never remembered")
// clang-format on
